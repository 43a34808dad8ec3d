"""A POST that is sent again, because its answer was lost, gets that answer and does no more."""

from dataclasses import dataclass, field

import anyio
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_KEPT = 64  # answers


@dataclass
class _Answer:
    messages: list[Message] = field(default_factory=list)
    being_made: anyio.Lock = field(default_factory=anyio.Lock)


class Once:
    """Requests are told apart by their `Idempotency-Key`, which is too long to guess."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: dict[tuple[str, str], _Answer] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key = scope.get("method") == "POST" and Headers(scope=scope).get("idempotency-key")
        if not key:
            return await self._app(scope, receive, send)
        answer = self._answers.setdefault((scope["path"], key), _Answer())
        if len(self._answers) > _KEPT:
            del self._answers[next(iter(self._answers))]

        async def keep(message: Message) -> None:
            answer.messages.append(message)

        async with answer.being_made:
            if not answer.messages:
                await self._app(scope, receive, keep)
        for message in answer.messages:
            await send({**message})
        return None
