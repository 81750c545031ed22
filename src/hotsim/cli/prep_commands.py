"""Commands that build a scene to a target."""

import sys
from typing import Annotated

import typer

import hotsim
from hotsim.cli.options import File, Party, Seed, Tactics, Target
from hotsim.cli.progress import progress_line
from hotsim.cli.streams import write

app = typer.Typer()


@app.command()
def generate(
    ruleset: Annotated[str, typer.Option(metavar="R", help="The rules to build it for.")],
    party: Annotated[str, typer.Option(metavar="FILE", help="A party file, or any scene.")],
    target: Target = "70%",
    seed: Seed = None,
    theme: Annotated[
        str | None, typer.Option(help="corporate, laboratory, starship or underworld.")
    ] = None,
    length: Annotated[str, typer.Option(help="short, medium or long.")] = "medium",
) -> None:
    """Make a whole scene for a party, as YAML."""
    with progress_line() as progress:
        built = hotsim.generate(
            ruleset, party, target, seed=seed, theme=theme, length=length, progress=progress
        )
    write(built.yaml)
    print(built.verdict, file=sys.stderr)


@app.command()
def tune(file: File, target: Target, party: Party = None, seed: Seed = None) -> None:
    """Change a scene as little as will give a chance of success."""
    with progress_line() as progress:
        built = hotsim.tune(file, target, party=party, seed=seed or 0, progress=progress)
    write(built.yaml)
    for change in list(map(str, built.changes)) or ["Nothing was changed."]:
        print(change, file=sys.stderr)
    print(built.verdict, file=sys.stderr)


@app.command()
def sweep(
    file: File,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="WHAT=LOW..HIGH",
            help="Once or twice: dcs=-3..3, party=1..4, or a path like desk.successes=1..5.",
        ),
    ],
    party: Party = None,
    tactics: Tactics = "sensible",
    seed: Seed = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_svg: Annotated[bool, typer.Option("--svg", help="Print a chart as SVG.")] = False,
) -> None:
    """Show the odds across a range of one or two numbers."""
    from hotsim.cli import sweeps

    with progress_line() as progress:
        found = hotsim.sweep(
            file, *vary, party=party, tactics=tactics, seed=seed or 0, progress=progress
        )
    if as_csv or as_svg:
        write(sweeps.as_svg(found) if as_svg else sweeps.as_csv(found))
    else:
        sweeps.show(found)
