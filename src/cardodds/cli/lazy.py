"""A group that imports a command's module only when that command is wanted."""

import importlib
from typing import Any

import click


class LazyGroup(click.Group):
    """`homes` maps a command to its module, which holds it under the same name in snake case."""

    def __init__(self, *arguments: Any, homes: dict[str, str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.homes = homes

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self.homes]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.homes:
            return super().get_command(ctx, cmd_name)
        module = importlib.import_module(self.homes[cmd_name])
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command
