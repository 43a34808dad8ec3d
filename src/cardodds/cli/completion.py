"""`cardodds completion`."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that makes Tab complete commands.

    \b
    Examples, for your shell's start-up file:
      eval "$(cardodds completion bash)"
      cardodds completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer is not None
    root = click.get_current_context().find_root().command
    click.echo(completer(root, {}, "cardodds", "_CARDODDS_COMPLETE").source())
