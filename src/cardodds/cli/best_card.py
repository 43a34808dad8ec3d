"""`cardodds best-card`."""

from typing import Any

import click

from cardodds.catalogue.best_card import odds, table
from cardodds.cli.questions import Asking, command


class _BestCardCommand(Asking):
    """Takes a card where a group would take a command, except for the one word `table`."""

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        if args[:1] == ["table"]:
            return command(table).make_context(f"{info_name} table", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)

    def makes_argument(self, spare_words: int) -> bool:
        # A hand may be any size, so only `--seen 2H AS` leaves no doubt.
        return spare_words == 1


best_card = command(odds, cls=_BestCardCommand, no_args_is_help=True)
