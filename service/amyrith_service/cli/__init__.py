"""The `amyrith` command."""

from typing import Annotated

import typer

from amyrith_protocol.frames import VERSION

from . import backups, doctor, launch, moving, pairing, serve, tables, verify

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command("open")(launch.open_console)
app.command()(serve.serve)
app.command()(serve.demo)
app.command()(pairing.pair)
app.add_typer(tables.app, name="tables")
app.add_typer(backups.app, name="backups")
app.command("export")(moving.export_command)
app.command("import")(moving.import_command)
app.command("verify")(verify.verify_command)
app.command()(doctor.doctor)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"amyrith {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Rules automation for Amyrith in Foundry VTT."""


def main() -> None:
    app(prog_name="amyrith")
