# ruff: noqa: E501
# Stat blocks are kept as they would be pasted, one long line to an entry.
import textwrap
from random import Random

import pytest

import hotsim
from hotsim.core.fiction import Fiction
from hotsim.formats.scenes import load_party
from hotsim.rulesets.sf2e.prep import Prep
from hotsim.rulesets.sf2e.samples import sample
from tests.sf2e.scenes import UPLINK, office

FERRY = """\
FERRY OFFICE SERVER COMPUTER 4
TECH COMPLEX
It files the ferry's tickets. Each access point is watched.
Access Point Ticket Booth (physical; 2 successes) DC 22 Computers (trained) or DC 24 Crafting
Vulnerabilities Flatter the officer (DC 18 Diplomacy or Deception; –1), clone a pass (DC 22 Thievery, DC 21 Transit Lore; –2)
Countermeasures Siren (1 failure; persistent; notice DC 16 Perception; disable DC 22 Crafting or Thievery) An alarm fills the deck. Shutter (3 failures; notice DC 18 Computers; disable DC 25 Computers (expert)) The booth locks the user out.
Access Point Wireless Access Point (remote, 1 Success); Computers DC 25 (expert)
Countermeasures Static Burst (2 failures) The hacker takes 2d6+4 electricity damage (DC 21 basic Reflex save). DC 18 Perception to notice; DC 22 Computers to disable.
Critical Success The crew roster is there too.
Success The passenger lists can be read.
"""
HEADINGS = (
    "Vulnerabilities ",
    "Countermeasures ",
    "Critical Success ",
    "\nSuccess ",
    "\nAccess Point ",
)


def pasted(text):
    (found,) = hotsim.import_text(text, "sf2e")
    return found


def rules_of(data, party=None):
    """Everything that bears on play, with no name, id or prose."""
    scene = hotsim.load(data, party=party or office()).scene

    def facts(thing, *keys):
        return {key: getattr(thing, key) for key in keys}

    return facts(
        scene, "level", "trait", "simple", "quick", "simplified", "rounds", "dc_to_support",
        "support_skills", "notice_and_disable", "show", "hide", "xp",
    ) | {
        "rewards": [facts(r, "recall", "critical", "buyer_on_file", "value") for r in scene.rewards],
        "points": [
            (
                facts(point, "access", "type", "successes", "hack", "hidden", "show"),
                [facts(v, "checks", "lowers", "hidden", "show") for v in point.vulnerabilities],
                [
                    facts(c, "failures", "notice", "disable", "kinds", "damage", "save", "target")
                    | facts(c, "persistent", "noticed", "show")
                    for c in point.countermeasures
                ],
            )
            for point in scene.points
        ],
    }  # fmt: skip


def test_a_stat_block_is_read_whole():
    found = pasted(FERRY)
    scene = hotsim.load(found.data, party=office()).scene
    booth, wireless = scene.points

    def dcs(checks):
        return {skill: (check.dc, check.rank[0]) for skill, check in checks.items()}

    assert (scene.name, scene.level, scene.type) == ("Ferry Office Server", 4, "tech")
    assert [(each.name, each.access, each.successes) for each in scene.points] == [
        ("Ticket Booth", "physical", 2),
        ("Wireless Access Point", "remote", 1),
    ]
    assert dcs(booth.hack) == {"computers": (22, "t"), "crafting": (24, "u")}
    assert dcs(wireless.hack) == {"computers": (25, "e")}
    assert [(each.name, dcs(each.checks), each.lowers) for each in booth.vulnerabilities] == [
        ("Flatter the officer", {"diplomacy": (18, "u"), "deception": (18, "u")}, 1),
        ("Clone a pass", {"thievery": (22, "u"), "transit-lore": (21, "u")}, 2),
    ]
    assert [
        (each.name, each.failures, each.kinds, each.persistent, dcs(each.notice), dcs(each.disable))
        for each in scene.countermeasure.values()
    ] == [
        (
            "Siren",
            1,
            ("alarm",),
            True,
            {"perception": (16, "u")},
            dict.fromkeys(("crafting", "thievery"), (22, "u")),
        ),
        ("Shutter", 3, ("lockout",), False, {"computers": (18, "u")}, {"computers": (25, "e")}),
        (
            "Static Burst",
            2,
            ("damage",),
            False,
            {"perception": (18, "u")},
            {"computers": (22, "u")},
        ),
    ]
    burst = wireless.countermeasures[0]
    assert (burst.damage, burst.save) == ("2d6+4 electricity", {"reflex": 21})
    assert scene.success == "The passenger lists can be read."
    assert scene.critical == "The crew roster is there too."
    assert found.skipped == []
    assert [doubt.split(".")[0] for doubt in found.doubts] == [
        "Siren: its effect is read as alarm",
        "Shutter: its effect is read as lockout",
    ]
    assert len(found.understood) == 11


def with_headings(text, change):
    for heading in HEADINGS:
        text = text.replace(heading, change(heading))
    return text


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(textwrap.fill(line, 45) for line in FERRY.splitlines()),
        *(textwrap.fill(FERRY, width) for width in range(11, 16)),
        " ".join(FERRY.split()),
        FERRY.replace("\n", "\r\n").replace("DC ", "DC\xa0"),
        FERRY.replace("fi", "ﬁ").replace("fl", "ﬂ"),
        *(FERRY.replace("–", dash) for dash in "-−—"),
        FERRY.replace("Computers", "Com-\nputers").replace("Counterm", "Counter-\nm"),
        with_headings(FERRY, str.strip).replace("\n", ""),
        with_headings(FERRY, str.upper),
        with_headings(f"## {FERRY}", lambda heading: f"\n\n**{heading.strip()}:** "),
    ],
    ids=lambda _: "",
)
def test_the_same_scene_comes_out_however_the_text_was_mangled(text):
    assert pasted(text).data == pasted(FERRY).data


HEAD = "Box Computer 4 Access Point Panel (remote; 2 successes) DC 22 Computers "
FLAWS = "Vulnerabilities Guard (DC 18 Diplomacy or DC 19 Society; -1). Fob (DC 22 Thievery; -2). "
TRAPS = (
    "Countermeasures Alarm (1 failure; persistent; notice DC 16 Perception; disable DC 22 "
    "Crafting). Lockout (3 failures; notice DC 18 Arcana or Nature; disable DC 23 Arcana)."
)


@pytest.mark.parametrize(
    "text",
    [
        "Box Computer 4 Access Point remote, two successes; Computers DC 22 " + FLAWS + TRAPS,
        "Box, Computer Level 4. Access Point (Remote) 2 successes required. Computers (DC 22) "
        + FLAWS
        + TRAPS,
        HEAD
        + "Vulnerabilities guard (DC 18 Diplomacy, DC 19 Society) -1; fob (DC 22 Thievery) -2 "
        + TRAPS,
        HEAD
        + "Vulnerabilities:\n- **Guard** (Diplomacy DC 18 or Society DC 19) lowers the DC by 1\n"
        "- **Fob** (Thievery DC 22) reduces the Hack DC by 2\n" + TRAPS,
        HEAD
        + "Vulnerability Guard (-1; DC 18 Diplomacy; DC 19 Society). Vulnerability Fob (-2; DC 22 Thievery). "
        + TRAPS,
        HEAD
        + FLAWS
        + "Countermeasures persistent alarm (1 failure; DC 16 Perception to notice, DC 22 "
        "Crafting to disable); lockout (3 failures; DC 18 Arcana or Nature to notice; DC 23 Arcana to disable)",
        HEAD
        + FLAWS
        + "Countermeasures (1 failure) An alarm rings (persistent). Notice Perception DC 16, "
        "Disable Crafting DC 22. (3 failures) The user is locked out; Notice DC 18 Arcana or Nature; Disable DC 23 Arcana",
        HEAD
        + FLAWS
        + "Countermeasures Alarm (persistent) (1 failure) Notice: DC 16 Perception Disable: DC 22 "
        "Crafting Lockout (3 failures) Notice (DC 18 Arcana or Nature) Disable (DC 23 Arcana)",
        HEAD
        + "Vulnerabilities guard (DC 18 Diplomacy to ask about a stealth suit or DC 19 Society to Recall Knowledge; -1), fob (DC 22 Thievery; -2) "
        + TRAPS.replace("disable DC", "disable [two-actions] DC"),
        HEAD
        + FLAWS
        + "Countermeasures (1 failure; persistent) The owner is notified, but the door isn't locked; Notice DC 16 Perception; Disable DC 22 Crafting "
        "(3 failures) The panel can't be used, though it does not erase anything; Notice DC 18 Arcana or Nature; Disable DC 23 Arcana",
        (HEAD + FLAWS + TRAPS)
        .replace("Box Computer", "box COMPUTER")
        .lower()
        .replace("computer 4", "Computer 4"),
    ],
    ids=lambda _: "",
)
def test_other_wordings_give_the_same_rules(text):
    assert rules_of(pasted(text).data) == rules_of(pasted(HEAD + FLAWS + TRAPS).data)


@pytest.mark.parametrize(
    ("old", "new", "doubt"),
    [
        ("; 2 successes", "", "no number of successes, so 1 is used"),
        ("remote; ", "", "taken as physical"),
        ("Box Computer 4", "", "level is taken to be 4"),
        ("; -2", "", "2 is used, as the guidelines give for DC 22"),
        ("DC 16 Perception", "DC 16", "DC 16 to notice names no skill"),
        ("DC 22 Computers", "DC 22", "the usual skills"),
        ("; disable DC 23 Arcana", "", "no DC to disable it"),
        ("Lockout", "Gremlin", "cannot lose the scene"),
        ("DC 22 Thievery", "DC 22 Juggling", "Juggling is taken to be a skill"),
    ],
)
def test_no_number_is_guessed_in_silence(old, new, doubt):
    text = HEAD + FLAWS + TRAPS
    assert any(doubt in each for each in pasted(text.replace(old, new)).doubts)
    assert not any(doubt in each for each in pasted(text).doubts)


def test_checks_may_have_ranks_in_square_brackets_and_say_what_each_does():
    ways = "DC 22 Crafting [trained] to cut the line or DC 25 Computers [expert] to reset it"
    found = pasted(
        f"Box Computer 4 Access Point (remote; 1 success) {ways}. Vulnerabilities Fob ({ways}; -2) "
        f"Countermeasures Alarm (1 failure; notice DC 16 Perception; disable {ways})"
    )
    checks = {"crafting": {"dc": 22, "rank": "trained"}, "computers": {"dc": 25, "rank": "expert"}}
    (point,) = found.data["access_points"]
    (flaw,), (alarm,) = point["vulnerabilities"], point["countermeasures"]
    assert point["hack"] == flaw["checks"] == alarm["disable"] == checks


@pytest.mark.parametrize("order", ["{facts} {does}.", "{does} {facts}."])
def test_a_countermeasure_with_no_name_is_not_named_for_its_secrets(order):
    does = "Each creature nearby takes 2d6 sonic damage (DC 20 basic Will save)"
    facts = "(2 failures; notice DC 16 Perception; disable DC 22 Crafting)"
    found = pasted(f"{HEAD}or Piloting Countermeasure {order.format(does=does, facts=facts)}")
    (each,) = hotsim.load(found.data, party=office()).scene.countermeasure.values()
    assert (each.label, each.failures, each.target) == ("Countermeasure", 2, "party")
    assert (each.damage, each.save) == ("2d6 sonic", {"will": 20})


def test_the_degrees_of_a_save_are_not_the_computers_results():
    found = pasted(
        f"{HEAD}{TRAPS} Critical Success No effect. Success Dazzled. Failure Blinded. Critical "
        "Failure Stunned. Critical Success The safe too. Success The door opens. Failure It jams."
    )
    assert (found.data["critical"], found.data["success"]) == ("The safe too.", "The door opens.")
    assert found.skipped == ["Failure It jams."]


def test_a_number_that_is_not_understood_is_listed():
    found = pasted(HEAD + ". Climbing up takes DC 15 Athletics. " + FLAWS + TRAPS)
    assert found.skipped == ["Climbing up takes DC 15 Athletics."]
    assert list(found.data["access_points"][0]["hack"]) == ["computers"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD.replace("DC 22", "DC hard"), "has no"),
        (HEAD + "Countermeasures Alarm (notice DC 16 Perception)", "does not say when it triggers"),
        (HEAD.replace("Computers", "Computrs"), "Did you mean 'computers'?"),
        (HEAD + "Vulnerabilities " + "Fob (DC 22 Thievery; -2). " * 51, "at most 50"),
        (HEAD + HEAD.partition("4 ")[2] * 50, "at most 50 access points"),
        (HEAD + "word " * 20_000, "Paste only the stat block"),
    ],
    ids=lambda _: "",
)
def test_a_broken_stat_block_is_refused_with_its_cause(text, message):
    with pytest.raises(hotsim.HotsimError, match=message):
        pasted(text)


def test_several_computers_can_be_pasted_at_once():
    found = hotsim.import_text(FERRY + HEAD + TRAPS, "sf2e")
    assert [each.data for each in found] == [pasted(FERRY).data, pasted(HEAD + TRAPS).data]


@pytest.mark.parametrize(
    ("above", "skipped"),
    [
        ("Home > Rules > Hazards\n", "Home > Rules > Hazards"),
        ("Home / Computers / Ferry Office Server\n\n", "Home / Computers / Ferry Office Server"),
        ("Star Archive\r\nSearch\r\nSign in\r\n", "Star Archive Search Sign in"),
        ("[Home](/) » [Hazards](/hazards)\n# ", "Home » Hazards"),
        ("Home › Hazards › ", "Home › Hazards ›"),
        ("Home" + " > Hazards" * 40 + "\n", "Home" + " > Hazards" * 40),
    ],
    ids=lambda _: "",
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_sites_menus_above_the_title_are_listed_and_not_named(above, skipped, gap):
    page = above + FERRY.replace(" COMPUTER 4", f"{gap}COMPUTER 4")
    for found in (pasted(page), *hotsim.import_text(f"{HEAD}{TRAPS}\n{page}", "sf2e")[1:]):
        assert found.data == pasted(FERRY).data
        assert found.skipped == [skipped]


def test_pasted_prose_is_the_gms():
    scene = pasted(FERRY).data | {"party": office()["party"]}
    handout = hotsim.export(scene, "markdown", "players")
    assert "Ticket Booth" in handout
    assert not any(word in handout for word in ("tickets", "Siren", "DC 22", "roster", "passenger"))


def generated(seed):
    random = Random(seed)
    party = {"party": sample(random, random.choice(("tiny", "usual", "large")))["party"]}
    length = random.choice(("short", "medium", "long"))
    draft = Prep().generate(load_party(party, "sf2e").party, Fiction(None, random), length, random)
    return {"ruleset": "sf2e"} | draft.scene | party


def printed(data, bold=""):
    (block,) = Prep().stat_blocks(hotsim.load(data).scene)
    entries = [f"{label and bold + label + bold} {text}".strip() for label, text in block.entries]
    return [f"{'### ' * bool(bold)}{block.heading} {block.tag}", *entries]


@pytest.mark.parametrize("seed", range(40))
def test_a_generated_stat_block_pasted_back_is_the_same_scene(seed):
    data, random = generated(seed), Random(seed)
    lines, width = printed(data, random.choice(("", "**"))), random.randint(20, 120)
    wrapped = "\n".join(textwrap.fill(line, width) for line in lines)
    for text in (wrapped, textwrap.fill(" ".join(lines), width), " ".join(lines)):
        found = pasted(text)
        assert (found.doubts, found.skipped) == ([], [])
        assert rules_of(found.data, data) == rules_of(data, data)
    if seed < 10:
        again = hotsim.odds(found.data, party=data, exact=True)
        before = hotsim.odds(data, exact=True)
        assert (again.success, again.clean) == pytest.approx((before.success, before.clean))


TRICKY = 'Success at this Access Point (2 failures) is "DC 40 Arcana; -3". Computer 9'


@pytest.mark.parametrize(
    "data",
    [
        office(
            UPLINK | {"hidden": True, "type": "magic", "hack": 19, "show": "dcs, successes"},
            description=TRICKY,
            notes=TRICKY,
            success=TRICKY,
            notice_and_disable="together",
            hide="rolls, skills",
            show="failures",
            party_level=2,
            desk={"description": TRICKY},
            clerk={"hidden": True, "notes": TRICKY, "checks": {"Life Science": 17, "Sea Lore": 17}},
            siren={"effect": ["alarm", "lockout", TRICKY], "noticed": True, "notice": {}},
            shredder={"damage": "d4-1", "target": "party", "save": {"will": 20}},
            cutoff={"effect": TRICKY, "persistent": True},
        ),
        office(hacking="quick", support_dc=11, support_skills="society, sea-lore", level=-1),
        office(simplified=True, unhurried=1),
    ],
    ids=lambda _: "",
)
def test_every_option_and_awkward_prose_survive_the_round_trip(data):
    found = pasted("\n".join(printed(data)))
    assert found.skipped == []
    assert rules_of(found.data) == rules_of(data)


@pytest.mark.parametrize(
    "name", ["cargo-lift", "salvage-auction", "oracle-orchard", "customs-kiosk"]
)
def test_a_whole_markdown_gm_sheet_can_be_pasted(name):
    found = pasted(hotsim.export(name, "markdown", "gm"))
    before = hotsim.load(name).scene
    assert rules_of(found.data, name) == rules_of(name, name)
    assert (found.data["name"], found.data["description"]) == (before.name, before.description)
