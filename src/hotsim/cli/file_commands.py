"""Commands that bring things in and send them out."""

import sys
from typing import Annotated

import typer

import hotsim
from hotsim.cli.options import Party
from hotsim.cli.streams import write
from hotsim.core.errors import HotsimError
from hotsim.core.text import printable

app = typer.Typer()


@app.command("import")
def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Or - to read what is pasted.")],
    ruleset: Annotated[
        str | None, typer.Option(metavar="R", help="Where the content does not say.")
    ] = None,
    into: Annotated[
        str | None, typer.Option(metavar="FILE", help="Add to, or update, this file's party.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show what each piece of text was taken for.")
    ] = False,
) -> None:
    """Turn a stat block, a character or a spreadsheet into YAML."""
    from hotsim.formats.imports import LARGEST_IMPORT
    from hotsim.formats.writing import to_yaml

    if file == "-":
        found = hotsim.import_text(sys.stdin.buffer.read(LARGEST_IMPORT + 1), ruleset, into=into)
    else:
        found = hotsim.import_file(file, ruleset, into=into)
    write("---\n".join(to_yaml(each.data) for each in found))
    for each in found:
        about = f"{each.data.get('name')}: " if len(found) > 1 else ""
        notes = [f"Read '{text}' as: {meaning}" for text, meaning in each.understood if explain]
        notes += [*each.doubts, *(f"Not understood: {text}" for text in each.skipped)]
        for note in notes:
            print(printable(about + note), file=sys.stderr)


@app.command()
def export(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A scene, or an example's name.")
    ] = None,
    to: Annotated[str, typer.Option(metavar="html|markdown|foundry")] = "html",
    audience: Annotated[str, typer.Option("--for", metavar="gm|players|reference")] = "gm",
    party: Party = None,
    game: Annotated[
        int | None, typer.Option(metavar="N", help="A saved game as it stands, instead of FILE.")
    ] = None,
) -> None:
    """Print a GM sheet, a players' handout, or the action reference."""
    if (file is None) == (game is None):
        raise HotsimError("Name one thing to export: a FILE, or --game N.")
    write(hotsim.export(hotsim.resume(game) if file is None else file, to, audience, party=party))


@app.command()
def share(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Print a scene without its party, for another GM."""
    write(hotsim.share(file))


@app.command()
def backup(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Write every scene, party and game to one file."""
    hotsim.backup(file)
    print(f"Saved. On any install, bring it back with: hotsim restore {file}")


@app.command()
def restore(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Add what a backup holds, writing over nothing."""
    print(hotsim.restore(file))
