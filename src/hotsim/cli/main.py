"""The commands. Each imports what it needs when it runs, so that the others start fast."""

import io
import json
import sys
from typing import Annotated

import typer

import hotsim
from hotsim.core.errors import HotsimError

app = typer.Typer(
    help="Referee the hacking scenes of tabletop role-playing games, and know their odds.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
)

File = Annotated[
    str, typer.Argument(metavar="FILE", help="A scene in YAML or JSON, or an example's name.")
]
Party = Annotated[
    str | None, typer.Option(metavar="FILE", help="Use this file's party instead of the scene's.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]
Seat = Annotated[
    str | None, typer.Option("--as", metavar="SEAT", help="Show only what this character sees.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def play(
    file: File,
    party: Party = None,
    seed: Seed = None,
    seat: Seat = None,
    typed: Annotated[
        bool, typer.Option("--typed", help="Ask for real dice on every roll.")
    ] = False,
) -> None:
    """Play a scene in the terminal, or from standard input."""
    from hotsim.cli.session import run, seat_named

    rules = hotsim.load(file, party)
    reader = seat_named(rules, seat)
    raise typer.Exit(run(hotsim.play(rules, seed=seed, typed=typed), reader))


@app.command()
def resume(
    game: Annotated[int | None, typer.Argument(help="Its number. The latest by default.")] = None,
    seat: Seat = None,
) -> None:
    """Go on with a saved game."""
    from hotsim.cli.session import run, seat_named

    resumed = hotsim.resume(game)
    raise typer.Exit(run(resumed, seat_named(resumed.rules, seat)))


@app.command()
def games() -> None:
    """List the saved games."""
    from hotsim.cli.output import console, table

    rows = [
        (str(id), name, ruleset, str(round), status, f"{played.astimezone():%Y-%m-%d %H:%M}")
        for id, name, ruleset, played, round, status in hotsim.games()
    ]
    if rows:
        console.print(table(("Game", "Scene", "Rules", "Round", "Status", "Last played"), rows))
    print("Go on with one: hotsim resume GAME" if rows else "No games yet. Try: hotsim examples")


@app.command()
def odds(
    file: File,
    party: Party = None,
    tactics: Annotated[
        str, typer.Option(metavar="sensible|best|PLANFILE", help="How the party plays.")
    ] = "sensible",
    exact: Annotated[bool, typer.Option("--exact", help="Never fall back on sampling.")] = False,
    runs: Annotated[int | None, typer.Option(metavar="N", help="Sample this many plays.")] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """How likely this party is to crack a scene."""
    from hotsim.cli.progress import progress_line

    rules = hotsim.load(file, party)
    with progress_line() as progress:
        found = hotsim.odds(
            rules, tactics, exact=exact, runs=runs, seed=seed or 0, progress=progress
        )
    if as_json:
        print(json.dumps(found.as_json(), indent=2))
    else:
        from hotsim.cli.odds import show_odds

        show_odds(rules, found)


@app.command()
def check(file: File, party: Party = None) -> None:
    """Find the mistakes in a scene, and get advice on it."""
    from hotsim.core.text import counted, printable

    advice = hotsim.check(file, party)
    for note in advice:
        print(note._replace(message=f"advice: {note.message}"))
    notes = f", with {counted(len(advice), 'piece')} of advice" if advice else ""
    print(f"{printable(file)} is ready to play{notes}.")


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    dice: Annotated[list[str], typer.Argument(metavar="EXPR", help="Dice, like 2d6+3 fire.")],
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice."""
    from hotsim.core import rolling

    if stray := next((word for word in dice if word.startswith("--")), None):
        raise HotsimError(f"roll has no option {stray!r}. It has --seed and --json.")
    rolled = rolling.roll(" ".join(dice), seed)
    print(json.dumps(rolled._asdict()) if as_json else f"{rolled.working} {rolled.label}".strip())


@app.command()
def examples(
    name: Annotated[str | None, typer.Argument(help="Print this one, to start from.")] = None,
) -> None:
    """List the scenes that come with hotsim."""
    if name:
        from hotsim.formats.files import example_text

        sys.stdout.buffer.write(example_text(name).encode())
        return
    from hotsim.cli.output import console, table

    rows = [(each.name, each.ruleset, each.description) for each in hotsim.list_examples()]
    console.print(table(("Example", "Rules", "The job"), rows, spaced=True))
    print("Play one: hotsim play NAME    Copy one: hotsim examples NAME > my-scene.yaml")


@app.command()
def schema(ruleset: Annotated[str | None, typer.Argument(help="All by default.")] = None) -> None:
    """Print the JSON Schema of scene files, for an editor."""
    print(json.dumps(hotsim.schema(ruleset), indent=2))


@app.command()
def tool(
    ruleset: Annotated[str | None, typer.Argument()] = None,
    name: Annotated[str | None, typer.Argument()] = None,
    fields: Annotated[list[str] | None, typer.Argument(metavar="KEY=VALUE...")] = None,
) -> None:
    """Use a ruleset's tools outside play, or list them."""
    from hotsim.cli.tools import list_tools, run_tool

    if ruleset and name:
        run_tool(ruleset, name, fields or [])
    else:
        list_tools(ruleset)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"hotsim {version('hotsim')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter shows a stand-in, and play goes on.
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="hotsim")
    except HotsimError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
