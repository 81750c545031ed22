"""Commands for playing."""

from typing import Annotated

import typer

import hotsim
from hotsim.cli.options import File, Party, Seat, Seed

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="7700 if it is free.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of your own tunnel or proxy.")
    ] = None,
) -> None:
    """Start the table, and open the GM's page. Plain 'hotsim' does this too."""
    from hotsim.web.server import run

    run(port, lan=lan, browser=not no_browser, public_url=public_url)


@app.command()
def play(
    file: File,
    party: Party = None,
    seed: Seed = None,
    seat: Seat = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Rehearse, and save nothing.")] = False,
    typed: Annotated[
        bool, typer.Option("--typed", help="Ask for real dice on every roll.")
    ] = False,
) -> None:
    """Play a scene in the terminal, or from standard input."""
    from hotsim.cli.session import run, seat_named

    rules = hotsim.load(file, party)
    reader = seat_named(rules, seat)
    game = hotsim.play(rules, seed=seed, typed=typed, save=not dry_run)
    with game.store:
        raise typer.Exit(run(game, reader))


@app.command()
def resume(
    game: Annotated[int | None, typer.Argument(help="Its number. The latest by default.")] = None,
    seat: Seat = None,
) -> None:
    """Go on with a saved game."""
    from hotsim.cli.session import run, seat_named

    resumed = hotsim.resume(game)
    with resumed.store:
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
