"""Commands that look at a scene, and at dice."""

import json
from typing import Annotated

import typer

import hotsim
from hotsim.cli.options import AsJson, File, Party, Seed, Tactics
from hotsim.cli.progress import progress_line
from hotsim.cli.streams import write
from hotsim.core.errors import HotsimError
from hotsim.core.text import counted, printable

app = typer.Typer()


@app.command()
def odds(
    file: File,
    party: Party = None,
    tactics: Tactics = "sensible",
    exact: Annotated[bool, typer.Option("--exact", help="Never fall back on sampling.")] = False,
    runs: Annotated[int | None, typer.Option(metavar="N", help="Sample this many plays.")] = None,
    seed: Seed = None,
    memory: Annotated[
        float, typer.Option(metavar="GB", help="The most that --exact and best play may use.")
    ] = 1,
    as_json: AsJson = False,
    levers: Annotated[
        bool, typer.Option("--levers", help="Add the three changes that move the odds most.")
    ] = False,
) -> None:
    """How likely this party is to crack a scene."""
    rules = hotsim.load(file, party)
    with progress_line() as progress:
        found = hotsim.odds(
            rules, tactics, exact=exact, runs=runs, seed=seed or 0, memory=memory, progress=progress
        )
        moved = hotsim.levers(rules, progress=progress) if levers else []
    if as_json:
        steps = [{"change": str(change), "success": success} for change, success, _ in moved]
        print(json.dumps(found.as_json() | ({"levers": steps} if levers else {}), indent=2))
        return
    from hotsim.cli.odds import show_levers, show_odds

    show_odds(rules, found)
    if moved:
        show_levers(moved)


@app.command()
def check(file: File, party: Party = None) -> None:
    """Find the mistakes in a scene, and get advice on it."""
    advice = hotsim.check(file, party)
    for note in advice:
        print(note._replace(message=f"advice: {note.message}"))
    notes = f", and {counted(len(advice), 'piece')} of advice" if advice else ""
    print(f"{printable(file)} has no errors{notes}.")


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    dice: Annotated[list[str], typer.Argument(metavar="EXPR", help="Dice, like 2d6+3 fire.")],
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice."""
    if stray := next((word for word in dice if word.startswith("--")), None):
        raise HotsimError(f"roll has no option {stray!r}. It has --seed and --json.")
    rolled = hotsim.roll(" ".join(dice), seed)
    print(json.dumps(rolled._asdict()) if as_json else f"{rolled.working} {rolled.label}".strip())


@app.command()
def examples(
    name: Annotated[str | None, typer.Argument(help="Print this one, to start from.")] = None,
) -> None:
    """List the scenes that come with hotsim."""
    if name:
        from hotsim.formats.files import example_text

        write(example_text(name))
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
