"""The `amyrith` command."""

import typer

from . import pairing, serve

app = typer.Typer(
    help="Rules automation for Amyrith in Foundry VTT.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(serve.demo)
app.command()(pairing.pair)


def main() -> None:
    app(prog_name="amyrith")
