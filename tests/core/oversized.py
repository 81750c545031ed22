"""Input just past each limit, and the worst just inside it. benchmarks/limits.py times these."""

import json
from typing import NamedTuple

import hotsim
from hotsim.core.notation import LONGEST, MOST_DICE, MOST_SIDES
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.core.scene import LARGEST_PARTY, things
from hotsim.formats.document import DEEPEST, MOST_VALUES
from hotsim.formats.files import LARGEST_FILE
from hotsim.formats.forms import fields_of
from hotsim.formats.imports import LARGEST_IMPORT, MOST_ITEMS, MOST_SCENES
from hotsim.formats.paths import at
from hotsim.formats.plans import LONGEST_PLAN
from hotsim.formats.spreadsheet import MOST_COLUMNS, MOST_ROWS
from tests.scripted import VAULT


class Case(NamedTuple):
    """`FILE` in the command holds `content`. The standard input is `script`, or else that too.

    `words` is a pattern that the refusal must hold.
    """

    name: str
    command: str
    content: str = ""
    words: str = ""
    script: str = ""

    def arguments(self, folder):
        (file := folder / "input").write_text(self.content, encoding="utf-8", newline="")
        return [str(file) if word == "FILE" else word for word in self.command.split()]


def filling(piece, size=LARGEST_FILE, start="", end=""):
    return start + piece * ((size - len(start) - len(end)) // len(piece)) + end


def grown(name, times):
    """A ruleset's longest example with each list repeated, as far as the list's limit allows."""
    examples = (hotsim.load(each.name) for each in hotsim.list_examples() if each.ruleset == name)
    scene = max((rules.scene for rules in examples), key=lambda s: len(str(s.written())))
    data, lists = scene.written(), {thing.id: path[0] for path, thing in things(scene)}
    copies = {
        key: min(times, limit_of(type(scene), key) // len(data[key])) for key in lists.values()
    }

    def copy(items, number):
        ids = {id for id, key in lists.items() if 0 < number < copies[key]}
        return renamed(items, ids, f"x{number}")

    return data | {
        key: [item for number in range(count) for item in copy(data[key], number)]
        for key, count in copies.items()
    }


def crowded(name):
    """Every list as long as it may be, and the lists inside them as long as a file can hold."""
    data = grown(name, 200)
    inner = [
        (path[:-1], limit_of(type(holder), path[-2]))
        for holder_path, holder in things(hotsim.load(data).scene)
        for path, _ in things(holder, holder_path)
        if len(path) == len(holder_path) + 2 and path[-1] == 0
    ]
    for path, most in inner * 50:
        items = at(data, path)
        if len(items) < most:
            more = items[0] | {"id": f"{items[0]['id']}-y{len(items)}"}
            items.append(more)
            if size(data) > 0.98 * MOST_VALUES or len(json.dumps(data)) > 0.8 * LARGEST_FILE:
                break
    return data


def size(value):
    """Keys and values."""
    if isinstance(value, dict):
        return 1 + len(value) + sum(map(size, value.values()))
    return 1 + sum(map(size, value)) if isinstance(value, list) else 1


def renamed(value, ids, ending):
    if isinstance(value, dict):
        return {
            key: item if key in ("type", "template") else renamed(item, ids, ending)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [renamed(item, ids, ending) for item in value]
    return f"{value}-{ending}" if value in ids else value


def limit_of(model, key):
    return next(n.max_length for n in fields_of(model)[key].metadata if hasattr(n, "max_length"))


def one_too_many(name):
    """The scene's longest list, with an item more than it may hold."""
    data, model = grown(name, 1), ruleset(name).scene_model
    lists = [key for key in data if key != "party" and isinstance(data[key], list)]
    key = max(lists, key=lambda key: len(str(data[key])))
    most = limit_of(model, key)
    text = json.dumps(data | {key: [data[key][0]] * (most + 1)})
    return Case(f"`{name}`: {most + 1} {key}", "check FILE", text, f"The most is {most}.")


def with_damage(dice):
    """A scene whose odds need the chance of every total."""
    files = {"id": "files", "kind": "module", "resolve": "hack"}
    trap = {"id": "trap", "kind": "countermeasure", "countdown": 1, "effect": {"damage": dice}}
    scene = {"ruleset": "sf1e", "cr": 1, "rounds": 3, "goal": "resolve files"}
    return json.dumps(scene | {"party": [{"id": "ada"}], "objectives": [files, files | trap]})


def swarms():
    """Scenes that are small as files, and as large as they can be in play."""
    guard = {"level": 1, "ranks": 1, "awake": True, "programs": {"killer": 1}}
    nodes = [
        {"id": f"n{n}", "detection": 1, "entry": True, "links": ["n0"] if n else []}
        | {"ice": [guard | {"id": f"ice-{n}-{m}"} for m in range(12)]}
        for n in range(50)
    ]
    runner = {"level": 20, "ranks": 20, "start": "n0"}
    runners = [runner | {"id": f"pc{n}"} for n in range(LARGEST_PARTY)]
    vrnet = {"ruleset": "vrnet", "party": runners, "nodes": nodes, "goal": "search n49"}
    yield "`vrnet`: 600 waking ICE", vrnet, "gm wait 1\n" * 10
    spawner = {"kind": "countermeasure", "resolve": "hack", "countdown": 1, "repeat": 1}
    objectives = [
        spawner | {"id": f"o{n}x", "effect": {"spawn": f"o{n}x", "up_to": 10}} for n in range(60)
    ]
    leads = [{"id": f"pc{n}"} for n in range(LARGEST_PARTY)]
    sf1e = {"ruleset": "sf1e", "cr": 1, "party": leads, "goal": "resolve o0x"}
    yield "`sf1e`: 600 spawned objectives", sf1e | {"objectives": objectives}, "end\n" * 10


def spreadsheet(rows, columns):
    headings = ",".join(["name", *(f"lore {n}" for n in range(columns - 1))])
    return headings + "".join(f"\npc {n}" + ",1" * (columns - 1) for n in range(rows))


SF1E_BLOCK = "Vault (Module) Resolve: Hack (DC + 0, 1 success) "
SF2E_POINT = "Access Point Panel (remote; 2 successes) DC 22 Computers "
SF2E_BLOCK = f"Box Computer 4 {SF2E_POINT}"
PLAN = "odds cargo-lift --tactics FILE"
CSV = "import - --ruleset sf2e"
VALUES = f"{MOST_VALUES:,} keys and values"
ITEMS = f"{MOST_ITEMS:,} tags or items"


def past():
    bomb = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(25))
    crowd = "party:" + "".join(f"\n  - {{id: pc{n}}}" for n in range(LARGEST_PARTY - 1))
    echo = f"a: &a {'x' * 100_000}\nb: [{'*a,' * 14_000}]"
    nest = "[" * (DEEPEST - 1) + "]" * (DEEPEST - 1) + ","
    check, paste = "check FILE", "import -"
    return [
        Case("a file of 256 KB and a byte", check, "#" * (LARGEST_FILE + 1), "limit of 256 KB"),
        Case("256 KB of `[`", check, filling("["), f"nested more than {DEEPEST}"),
        Case("256 KB of values", check, filling("a,", start="[", end="]"), VALUES),
        Case("256 KB of nested values", check, filling(nest, start="[", end="]"), VALUES),
        Case("aliases of aliases", check, "a0: &a0 [x, x]\n" + bomb, "With its aliases"),
        Case("aliases of long text", check, echo, "With its aliases"),
        Case("a party of 13", check, VAULT.replace("party:", crowd), "The most is 12"),
        Case("1,001 rounds", check, VAULT.replace("rounds: 3", "rounds: 1001"), "most is 1000"),
        Case("a long name", check, VAULT.replace("The vault", "x" * 201), "most is 200"),
        Case("256 KB of notes", check, filling("a ", start=VAULT + "notes: "), "most is 10000"),
        *map(one_too_many, ruleset_names()),
        Case("too many dice", f"roll {MOST_DICE + 1}d6", "", f"at most {MOST_DICE} dice"),
        Case("too many sides", f"roll d{MOST_SIDES + 1}", "", f"to {MOST_SIDES} sides"),
        Case("long dice", f"roll {'1+' * LONGEST}1", "", f"at most {LONGEST} characters"),
        Case("a scene's dice, too wide", check, with_damage("2d1000"), "at most 1000 between"),
        Case("a scene's dice, too high", check, with_damage("9" * 400), "at most 10,000"),
        Case("a scene's dice, keeping one of 1,000", check, with_damage("1000d1000kh1"), "10 dice"),
        Case("a plan of 501", PLAN, "end\n" * (LONGEST_PLAN + 1), f"at most {LONGEST_PLAN}"),
        Case("a command of 20 MB", "play cargo-lift", "x " * 10**7, "at most 20,000 characters"),
        Case("pasted text over 256 KB", paste, "word " * 52_000, "at most 256 KB"),
        Case("256 KB of `sf1e` objectives", paste, filling(SF1E_BLOCK), "up to 60 objectives"),
        Case("256 KB of `sf2e` computers", paste, filling(SF2E_BLOCK), "over 500 scenes"),
        Case(
            "256 KB of `sf2e` access points",
            paste,
            filling(SF2E_POINT, start=SF2E_BLOCK),
            r"\b50\b",
        ),
        Case("256 KB of `---`", paste, filling("---\n", start=VAULT), "over 500 scenes"),
        Case("an export of 10 MB and a byte", paste, "<" * (LARGEST_IMPORT + 1), "limit of 10 MB"),
        Case("10 MB of nested XML", paste, filling("<a>", LARGEST_IMPORT), ITEMS),
        Case("10 MB of JSON items", paste, filling("{},", LARGEST_IMPORT, "[", "{}]"), ITEMS),
        Case("XML entities", paste, '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        Case("256 KB of CSV rows", paste, filling("a,1\n", start="name,level\n"), "200 rows"),
        Case("20,000 CSV columns", paste, spreadsheet(1, 20_000), "300 columns"),
        Case("200 characters in CSV", CSV, spreadsheet(MOST_ROWS, MOST_COLUMNS), "at most 12"),
        Case("100 million runs and one", "odds cargo-lift --runs 100000001", "", "from 1 to"),
        Case("1,001 points to sweep", "sweep cargo-lift --vary dcs=-500..500", "", "1,?000"),
        Case("20 MB that is no backup", "restore FILE", "x" * 20_000_000, "not a hotsim backup"),
    ]


def within():
    """Those with `words` are nonsense, and are refused for that."""
    keys = "".join(f"k{n}: 1\n" for n in range(MOST_VALUES // 2 - 100))
    accents = VAULT + "? " + "\u0316\u0301" * 60_000 + "\n: 1"
    depth = MOST_ITEMS // 2 - 2
    deep = f"<character><attributes/>{'<a>' * depth}{'</a>' * depth}</character>"
    wide = "<character " + " ".join(f'a{n}=""' for n in range(800_000)) + "/>"
    cell = filling(" ", 120_000, "name,skills\nz,a", "!")
    check, paste, unread = "check FILE", "import -", "nothing that hotsim can read"
    return [
        Case("256 KB of blank lines", check, filling("\n", start=VAULT)),
        Case("7,400 unknown keys", check, VAULT + keys, "no key called"),
        Case("a key of 120,000 accents", check, accents, "no key called"),
        Case("the most dice", f"roll {MOST_DICE}d{MOST_SIDES}kh500"),
        Case("odds with 1000d2", "odds FILE", with_damage("1000d2")),
        Case("odds with 10d100kh9", "odds FILE", with_damage("10d100kh9")),
        *(
            Case(f"{name}, for ten rounds", "play FILE --seed 1", json.dumps(scene), script=script)
            for name, scene, script in swarms()
        ),
        Case("a plan of 500", PLAN, "end\n" * LONGEST_PLAN),
        Case("pasted blank lines", paste, filling("\n", end="x"), unread),
        Case("pasted Markdown marks", paste, filling("_ *["), unread),
        Case("500 pasted computers", paste, SF2E_BLOCK * MOST_SCENES),
        Case("256 KB of scenes", paste, filling(VAULT + "---\n")),
        Case("XML 150,000 deep", paste, deep, "has no total"),
        Case("XML with 800,000 attributes", paste, wide, unread),
        Case("300,000 JSON items", paste, "[" + "{}," * (MOST_ITEMS // 2 - 2) + "{}]", unread),
        Case("a CSV cell of 120 KB", CSV, cell, "as names and values"),
        Case("12 characters with 100 skills", CSV, spreadsheet(LARGEST_PARTY, 101)),
    ]
