"""The `hotsim` command. Each subcommand imports what it needs when it runs, so all start fast."""

import atexit
import gc
import sys
from typing import Annotated

import typer

from hotsim.cli import file_commands, play_commands, prep_commands, scene_commands
from hotsim.cli.streams import prepare_output
from hotsim.core.errors import HotsimError

app = typer.Typer(
    help="Referee the hacking scenes of tabletop role-playing games, and know their odds.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (play_commands, scene_commands, prep_commands, file_commands):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"hotsim {metadata.version('hotsim')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play_commands.serve()


def main() -> None:
    # Looking for garbage during imports and on the way out would take an eighth of a command.
    gc.set_threshold(30_000)
    atexit.register(gc.freeze)
    prepare_output()
    try:
        app(prog_name="hotsim")
    except HotsimError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
