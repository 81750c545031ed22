"""Pasted objectives, stat blocks pasted back, and Hephaistos exports."""

import json
import textwrap
from random import Random

import pytest

import hotsim
from hotsim.core.pasted import flatten
from tests.conformance.playing import sample
from tests.conformance.test_prep import draft
from tests.sf1e.table import ADA

NOTE = """\
CR 2

Ticket Office (Node)
A queue of requests shuffles toward a single window.
Resolve: Hack (DC + 0, 2 successes) and Process (DC – 2, 1 success)
Support: Perception, Sense Motive
Success: Add the Freight Files to the encounter.

Freight Files (Module)
Every crate that has flown from this field.
Resolve: Process (DC + 1, 1 success)
Support: Profession (merchant) or Culture

Duty Officer (Countermeasure)
She is a counterhacker with a flask of coffee.
Resolve: Deceive (DC + 0, 2 successes) or Hack (DC + 2, 3 successes)
Countdown (1d4+1): At 0 the counterhacker makes a lead hacker lose CP equal to 2d6 + CR, and \
takes one more action. Then roll 1d2 for her next countdown.

Furnace (Countermeasure)
It burns the evidence.
Resolve: Deceive (DC - 1, 1 success)
Special: After three failures to resolve anything, it starts to erase the Freight Files.
"""


def imported(text):
    (found,) = hotsim.import_text(text)
    return found


def rules_of(data, party=(ADA,)):
    """Everything in a scene that the rules read."""
    scene = hotsim.load(data | {"party": list(party)}).scene
    ruled = ("counterhacker", "fake-shell", "root-access", "wipe")
    return (scene.challenge, scene.base_dc, scene.order, scene.rounds, scene.goal), [
        each.model_dump(
            exclude={
                "name",
                "description",
                "notes",
                "template",
                "dc",
                "data",
                "effect",
                "success",
                "tasks",
            }
        )
        | {
            "template": each.template if each.template in ruled else None,
            "dc": scene.dc_of[each.id],
            "effects": [e.model_dump(exclude={"text"}) for e in (each.fired_effect, each.success)],
            "tasks": {id: (task.skill, task.adjust) for id, task in each.task.items()},
        }
        for each in scene.objectives
    ]


def test_a_note_in_the_books_form_is_understood():
    found = imported(NOTE)
    scene = hotsim.load(found.data | {"party": [ADA]}).scene
    office, files, officer, furnace = scene.objectives
    assert [(e.skill, scene.base_dc + e.adjust, e.successes) for e in office.resolve] == [
        ("hack", 18, 2),
        ("process", 16, 1),
    ]
    assert (office.support, office.links) == (("perception", "sense-motive"), ("freight-files",))
    assert files.support == ("profession-merchant", "culture")
    assert (officer.template, officer.needs) == ("counterhacker", "any")
    assert (officer.countdown, officer.repeat) == ("d4+1", "d2")
    assert (furnace.template, furnace.failures, furnace.targets) == ("wipe", 3, ("freight-files",))
    assert ("Process (DC - 2, 1 success)", "1 × Process DC 16") in found.understood
    assert "No goal is given" in found.doubts[-1]
    assert not found.skipped


def markdown(text):
    for label in ("Resolve", "Support", "Success", "Special", "Countdown (1d4+1)"):
        text = text.replace(f"\n{label}:", f"\n\n**{label}:**")
    return "\n".join(
        f"### {line}" if line.endswith(("(Node)", "(Module)", "(Countermeasure)")) else line
        for line in text.split("\n")
    )


@pytest.mark.parametrize(
    "mangled",
    [
        lambda text: " ".join(text.split()),
        lambda text: textwrap.fill(text, 45),
        lambda text: textwrap.fill(text, 17).replace("\n", "\r\n"),
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("ffi", "ﬃ").replace("fl", "ﬂ").replace("fi", "ﬁ"),
        lambda text: text.replace("–", "−").replace(" - ", "—").replace(" + ", "+"),
        lambda text: text.replace("successes", "suc-\ncesses").replace("Resolve", "Re-\nsolve"),
        lambda text: text.replace(":", ""),
        lambda text: " ".join(text.replace(":", "").split()),
        lambda text: (
            text.replace("(Node)", "NODE")
            .replace("(Module)", "MODULE")
            .replace("(Countermeasure)", "COUNTERMEASURE")
        ),
        lambda text: text.replace("Duty Officer (Countermeasure)", "DUTY OFFICER (COUNTERMEASURE)"),
        lambda text: text.replace(")\nA queue", ")\nSource Field Notes pg. 12\nA queue"),
        markdown,
    ],
)
def test_it_reads_the_same_however_it_was_copied(mangled):
    assert rules_of(imported(mangled(NOTE)).data) == rules_of(imported(NOTE).data)


VAULT = "Vault (Module) Resolve: Hack (DC + 0, 1 success) "


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (VAULT, "No CR or tier is given. CR 1"),
        (VAULT + "Check DC 24", "CR 6 is a guess, to fit DC 24"),
        ("Vault (Module) Resolve: Hack (DC + 0)", "gives no successes"),
        (VAULT + "Countdown (2): It takes 40 credits.", "numbers change no odds"),
        (VAULT + "Countdown (2): One persona takes 3d6 + CR damage.", "to deal 3d6+1 to one lead"),
        (VAULT + "Countdown (2): The counterhacker strikes for 9.", "no place for 9"),
        ("Resolve: Hack (DC + 0, 1 success)", "no heading"),
        ("Hall (Node) Resolve: Hack (DC + 0, 1 success) " + VAULT, "the guess is vault"),
        (VAULT + "or Process (DC + 0, 1 success), Hack (DC + 2, 1 success)", "mixes 'or'"),
    ],
)
def test_no_number_is_guessed_in_silence(text, doubt):
    assert any(doubt in each for each in imported(text).doubts)


def test_a_labels_word_in_prose_is_left_as_prose():
    prose = "Notes are everywhere. ID please. Support Staff only. Goal posts. Success is far off."
    (vault,) = imported(VAULT.replace("Resolve", f"{prose} Resolve")).data["objectives"]
    assert vault["description"] == prose


def test_a_dc_that_is_written_out_is_kept_and_stray_text_is_listed():
    found = imported("Chapter two. Tier 1 Vault (Module) Resolve: Hack (DC 20, 1 success) at night")
    assert found.data["objectives"][0]["resolve"][0]["adjust"] == 2
    assert list(found.skipped) == ["Chapter two", "at night"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Vault (Module) Resolve: Hack (DC hard, 1 success)", "Vault: cannot read"),
        ("Vault (Module) Resolve: Hack (DC 2, 1 success)", "cannot read"),
        ("Vault (Module) Resolve: Hack (DC + 0, 1 succ", "cut off"),
        (VAULT + "and Engineering (DC + 0, 1 success)", "not Deceive, Hack or Process"),
        (VAULT + "Countdown: Soon.", "no number"),
        (VAULT + "Safe Resolve: Hack (DC + 0, 1 success)", "two Resolve entries"),
        (VAULT * 100, "too long"),
    ],
)
def test_a_paste_that_cannot_be_read_says_why(text, words):
    with pytest.raises(hotsim.HotsimError, match=words):
        imported(text)


def test_a_pasted_shell_and_node_look_the_same_to_players():
    body = "Resolve: Hack (DC – 2, 1 success) Success: Add its linked obstacles. "
    node = f"Node, Basic (Node) Some folders. {body}{VAULT}"
    shell = f"Node, Fake Shell (Node) It lies. {body}Special: What lies behind is fake. {VAULT}"
    scenes = [imported(text).data | {"party": [ADA]} for text in (node, shell)]
    assert scenes[1]["objectives"][0]["template"] == "fake-shell"
    assert len({hotsim.export(each, "markdown", "players") for each in scenes}) == 1


def written_out(data, bold):
    rules, lines = hotsim.load(data), []
    for heading, tag, entries in rules.prep().stat_blocks(rules.scene):
        lines.append(f"{'### ' * bold}{heading} {tag}")
        lines += [f"**{label}** {text}" if bold else f"{label} {text}" for label, text in entries]
    return "\n".join(lines)


def rewrapped(text, random):
    width = random.choice((random.randint(20, 120), 10**6))
    if random.random() < 0.5:
        return textwrap.fill(text, width)
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


@pytest.mark.parametrize("seed", range(40))
def test_a_stat_block_pasted_back_gives_the_same_rules_and_odds(seed):
    random = Random(seed)
    data = draft("sf1e", seed, random.choice(("short", "medium", "long")))
    if seed % 4 == 3:
        data = hotsim.load(data).twin(sample("sf1e", seed, "large"), random)
    for bold in (False, True):
        found = imported(rewrapped(written_out(data, bold), random))
        assert rules_of(found.data, data["party"]) == rules_of(data, data["party"])
        assert (list(found.doubts), list(found.skipped)) == ([], [])
    names = [
        [each.label for each in hotsim.load(d).scene.objectives]
        for d in (data, found.data | {"party": [ADA]})
    ]
    assert [*map(flatten, names[0])] == names[1]
    again = found.data | {"party": data["party"]}
    assert hotsim.odds(again, runs=5).rounds == hotsim.odds(data, runs=5).rounds


@pytest.mark.parametrize("example", ["impound-lot", "seed-vault", "wasp-nest"])
def test_a_whole_gm_sheet_can_be_pasted_back(example):
    data = hotsim.load(example).scene.written()
    found = imported(hotsim.export(example, "markdown"))
    assert rules_of(found.data, data["party"]) == rules_of(data, data["party"])


def skill(name, total, ranks, trained=False, **keys):
    return {
        "skill": name,
        "name": None,
        "total": total,
        "ranks": ranks,
        "trainedOnly": trained,
    } | keys


def export(**changes):
    return json.dumps(
        {
            "type": "character",
            "name": "Zee Parallax",
            "abilityScores": {},
            "skills": [
                skill("Computers", 17, 9, True),
                skill("Engineering", 14, 10, True),
                skill("Life Science", 3, 0, True),
                skill("Sense Motive", 2, 0),
                skill("Profession", 12, 4, True) | {"name": "Lab Technician"},
            ],
            "vitals": {"resolve": {"max": 8, "override": None, "damage": 0}},
            "inventory": [],
            "classes": [],
        }
        | changes
    )


def test_a_hephaistos_character():
    assert imported(export()).data["party"] == [
        {
            "id": "zee-parallax",
            "name": "Zee Parallax",
            "computers": 17,
            "ranks": 9,
            "skills": {"engineering": 14, "sense-motive": 2, "profession-lab-technician": 12},
            "engineering_ranks": 10,
            "medicine_ranks": 0,
            "resolve_points": 8,
        }
    ]


@pytest.mark.parametrize("name", ["Computer, Tier 4", "Tier 4 Computer", "Computer (tier-4)"])
def test_the_best_computer_that_is_carried_gives_the_tier(name):
    inventory = [
        {"name": "Computer, Tier 1"},
        {"name": name, "stashed": False},
        {"name": "Computer, Tier 7", "stashed": True},
        {"name": "Shield Generator, Tier 9"},
    ]
    found = imported(export(inventory=inventory))
    assert found.data["party"][0]["computer"] == {"tier": 4}
    assert "stashed" in found.doubts[0]


def test_class_features_are_applied_or_mentioned():
    features = [
        {"name": "Skill Expertise", "options": [{"name": "Computers"}]},
        {"name": "Expertise Talent", "options": [{"name": "Fast Hack"}, {"name": "Hack Hunter"}]},
    ]
    found = imported(export(classes=[{"name": "Envoy", "levels": 9, "features": features}]))
    (sheet,) = found.data["party"]
    assert (sheet["bonus_die"], sheet["faster_hacking"]) == ("d6+2", True)
    assert "Hack Hunter, which changed nothing" in found.doubts[-1]


def test_a_damaged_export_says_where():
    with pytest.raises(hotsim.HotsimError, match=r"'skills\.0\.total' is missing or damaged"):
        imported(export(skills=[skill("Computers", "lots", 1)]))
