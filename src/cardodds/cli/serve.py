"""`cardodds serve`."""

import threading
from contextlib import ExitStack, suppress

import click


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8121,
    metavar="N",
    help="0 takes any free one.  [default: 8121]",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="HOST",
    help="0.0.0.0 lets your phone in, with a token.  [default: this machine only]",
)
@click.option("--token", is_flag=True, help="Require the token for analyses as well as games.")
@click.option("--no-browser", is_flag=True, help="Don't open the browser.")
def serve(port: int, host: str, token: bool, no_browser: bool) -> None:
    """Open the web app: everything by tapping cards.

    \b
    Examples:
      cardodds serve
      cardodds serve --host 0.0.0.0
    """
    import webbrowser

    import segno

    from cardodds.web.server import listen

    server = listen(host, port, token)
    if server.open_analyses:
        click.echo(f"cardodds is at {server.address}")
        click.echo(f"Your games are private. This link opens them too: {server.link}")
    else:
        click.echo(f"cardodds is at {server.link}")
        click.echo("Anyone who has this link, or scans this code, can use it and see your games.")
        segno.make_qr(server.link).terminal(compact=True, border=2)
    click.echo("Press Ctrl-C to stop.")
    with suppress(KeyboardInterrupt), ExitStack() as serving:
        if not no_browser:
            page = serving.enter_context(server.opening_page())
            # Some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        server.run()
