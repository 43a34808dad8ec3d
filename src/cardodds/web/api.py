"""`/api`: each command's JSON, the simulation queue, and the description of both."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response, StreamingResponse

from cardodds.catalogue import Parameter
from cardodds.web.asking import QUICK, SIMULATIONS, Offer, SimulationOffer
from cardodds.web.reading import Posted
from cardodds.web.simulations import Job

_JSON = "application/json"
_TYPES = {int: "integer", bool: "boolean"}


def _described(words: str, properties: dict[str, Any]) -> dict[str, Any]:
    schema = {"type": "object", "properties": properties}
    return {"description": words, "content": {_JSON: {"schema": schema}}}


_TEXT, _WHOLE = {"type": "string"}, {"type": "integer"}
_ANSWER = _described("What the command prints with --json.", {})
_REFUSAL = _described("The message, and the parameter at fault.", {"detail": _TEXT, "field": _TEXT})
_JOB = _described(
    "The simulation. Once it is done, result is what the command prints with --json.",
    {
        "id": _TEXT,
        "status": {"enum": ["waiting", "running", "done", "cancelled", "failed"]},
        **dict.fromkeys(("done", "total", "seed"), _WHOLE),
        "error": _TEXT,
        "result": {"type": "object"},
    },
)


def _answering(offer: Offer) -> Callable[[Request], Response]:
    def answer(request: Request) -> Response:
        result = offer.answer(request.query_params.multi_items())
        if not offer.question.check_size:
            return Response(result.to_json(), media_type=_JSON)
        offer.question.check_size(result)
        return StreamingResponse(result.stream_json(), media_type=_JSON)

    return answer


def _starting(simulation: SimulationOffer) -> Callable[..., Response]:
    def start(request: Request, posted: Posted) -> Response:
        query = [*request.query_params.multi_items(), *posted.texts]
        job = request.app.state.queue.start(simulation, query)
        return JSONResponse(_state(job), 202, {"Location": f"/api/simulations/{job.id}"})

    return start


def _state(job: Job) -> dict[str, Any]:
    state = {
        **{name: getattr(job, name) for name in ("id", "status", "done", "total", "error")},
        "seed": job.seed,
        "result": job.result and job.result.to_dict(),
    }
    return {name: value for name, value in state.items() if value is not None}


def _parameter(parameter: Parameter) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": _TYPES.get(parameter.kind, "string")}
    if parameter.choices:
        schema["enum"] = list(parameter.choices)
    if parameter.default is not None and not parameter.is_flag:
        schema["default"] = parameter.default
    name, repeats = parameter.name, parameter.several and not parameter.argument
    words = parameter.help if "default" in schema else parameter.full_help
    if parameter.argument:
        words = f"The command's {name.upper()}."
    return {
        "name": name,
        "in": "query",
        "required": parameter.required,
        "description": " ".join(words.split()),
        "schema": {"type": "array", "items": schema} if repeats else schema,
    }


def _operation(path: str, offer: Offer, status: int, answer: dict[str, Any]) -> dict[str, Any]:
    """How a question's route is described."""
    parameters = [_parameter(each) for each in offer.parameters.values()]
    return {
        "status_code": status,
        "summary": offer.question.summary,
        "operation_id": path.strip("/").replace("/", "-"),
        "responses": {status: answer, "4XX": _REFUSAL},
        "openapi_extra": {"parameters": parameters, "x-example": offer.example},
    }


def routes() -> APIRouter:
    router = APIRouter(prefix="/api")
    for each in QUICK.values():
        router.get(each.path, **_operation(each.path, each, 200, _ANSWER))(_answering(each))
    for each in SIMULATIONS.values():
        path = f"/simulations{each.path}"
        router.post(path, **_operation(path, each, 202, _JOB))(_starting(each))
    job: dict[str, Any] = {"path": "/simulations/{id}", "responses": {200: _JOB, "4XX": _REFUSAL}}

    @router.get(**job, summary="A simulation's progress, and then its result.")
    def follow(request: Request, id: str) -> Response:
        return JSONResponse(_state(request.app.state.queue[id]))

    @router.delete(**job, summary="Cancel a simulation.")
    def cancel(request: Request, id: str) -> Response:
        request.app.state.queue[id].cancel()
        return follow(request, id)

    return router
