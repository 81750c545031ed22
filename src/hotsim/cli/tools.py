"""A ruleset's tools on the command line, drawn from their forms."""

import hotsim
from hotsim.cli.board import card_of
from hotsim.cli.output import console, table
from hotsim.core.errors import HotsimError
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.core.text import quoted
from hotsim.formats.document import parse


def list_tools(only: str | None) -> None:
    for name in [only] if only else ruleset_names():
        for tool in ruleset(name).tools:
            console.print(f"hotsim tool {name} {tool.name}", style="bold cyan")
            console.print(f"  {tool.help}")
            if only:
                rows = [
                    (
                        f"  {key}=",
                        "required" if field.is_required() else "",
                        field.description or "",
                    )
                    for key, field in tool.form.model_fields.items()
                ]
                console.print(table(("",) * 3, rows))
    if not only:
        print("To see their keys: hotsim tool RULESET")


def run_tool(name: str, tool: str, pairs: list[str]) -> None:
    fields = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise HotsimError(f"Write each field as KEY=VALUE, not {quoted(pair)}.")
        fields[key] = parse(value, key).data if value[:1] in ("[", "{") else value
    for card in hotsim.tool(name, tool, **fields):
        console.print(card_of(card._replace(id="", facts=())))
        for fact in card.facts:
            console.print(f"  {fact.text}", soft_wrap=True)
