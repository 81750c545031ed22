"""Arguments that several commands take."""

from typing import Annotated

import typer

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
Target = Annotated[str, typer.Option(metavar="P", help="The chance of success, like 0.7 or 70%.")]
Tactics = Annotated[
    str, typer.Option(metavar="sensible|best|PLANFILE", help="How the party plays.")
]
