"""Errors that name the rule and the fix, and advice on building an encounter."""

import pytest

import hotsim
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.tables import TEMPLATES
from tests.sf1e.table import ADA, ALARM, BO, CY, FILES, GATE, SHELL, Table, scene

LOOP = (GATE, FILES | {"links": ["gate"]})


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            scene(party=[ADA | {"persona": {"hack": 3}}]),
            "ranks ÷ 3.* that is 1, .* Lower them by 2",
        ),
        (scene(party=[ADA | {"computer": 2, "persona": {"hack": 3}}]), "tier 2 .* by 1"),
        (scene(party=[ADA | {"persona": {"hack": -4}}]), r"from -3 to \+3.* Change it to -3"),
        (scene(party=[ADA, {"id": "bo", "role": "support"}]), "Bo has none. Write lead: ada"),
        (scene(party=[ADA, BO, BO | {"id": "di", "lead": "bo"}]), "'bo' is not one"),
        (scene(party=[BO]), "at least one lead hacker. Give someone role: lead"),
        (scene(party=[ADA, CY | {"role": "lead", "lead": "ada"}]), "follows nobody"),
        (scene(party=[ADA | {"skills": {"percepton": 3}}]), "Did you mean 'perception'"),
        (scene(*LOOP), "cannot be reached.* break the circle"),
        (scene(FILES | {"hidden": True}), "cannot be reached.* Give it 'guards'"),
        (scene(GATE, goal=["study gate"]), "cannot be reached.* 'resolve gate'"),
        (scene(goal=["resolve file"]), "Did you mean 'files'"),
        (scene(goal=["modify files coppy"]), "Did you mean 'copy'"),
        (scene(goal=["steal files"]), "not a goal"),
        (scene(GATE | {"links": ["fils"]}), "Did you mean 'files'"),
        (scene(cr=None), "'cr' or 'tier'. Add one"),
        (scene(tier=2), "Keep only one"),
        (scene({"id": "x", "template": "counter-hacker"}), "Did you mean 'counterhacker'"),
        (scene({"id": "x", "kind": "node"}), "a template, or 'resolve'"),
        (scene(ALARM | {"countdown": "1d4-1"}), "from 1 to 100"),
        (scene(ALARM | {"targets": ["files"]}), "Add template: wipe"),
        (scene(ALARM | {"id": "hack"}), "Commands use 'hack'"),
        (scene(ALARM | {"effect": {"save": "hack"}}), "halves damage"),
    ],
)
def test_a_fault_names_the_rule_and_the_fix(data, words):
    with pytest.raises(hotsim.SceneError, match=words):
        hotsim.load(data)


def test_the_limit_of_a_persona_is_the_better_of_ranks_and_tier():
    for sheet, limit in (({"ranks": 8}, 2), ({"computer": 3}, 3), ({"ranks": 9, "computer": 1}, 3)):
        assert hotsim.load(scene(party=[ADA | sheet])).scene.party[0].limit == limit


def advice(*objectives, **keys):
    return " ".join(each.message for each in hotsim.check(scene(*objectives, **keys)))


def alarm(successes):
    return ALARM | {"resolve": [{"skill": "deceive", "successes": successes}]}


def test_check_counts_the_checks_against_the_budgets_for_this_party():
    assert advice(GATE, alarm(3)) == ""
    both = "It takes 7 successful checks. For this party, "
    both += "a short encounter has 10 to 12 and a long one 15 to 24."
    assert f"{both} Add 3:" in advice(GATE, alarm(3), party=[ADA, BO, CY])
    assert "Take away 1:" in advice(GATE, alarm(16))
    assert "Take away 1:" in advice(GATE, alarm(6), length="short")
    assert "Add 2:" in advice(GATE, alarm(6), length="long")


@pytest.mark.parametrize(
    ("objectives", "words"),
    [
        ((), "Nothing opposes"),
        ((GATE | {"links": []},), "leads nowhere"),
        ((SHELL | {"name": "Fake door"},), "give it away"),
        ((ALARM | {"countdown": None},), "does nothing"),
        ((FILES | {"effect": "Bang."},), "Nothing sets this off"),
        ((FILES | {"dc": 36},), "cannot be reached: Hack is DC 36, the party's best total is 34"),
    ],
)
def test_advice(objectives, words):
    assert words in advice(*objectives)


def test_the_gm_is_shown_a_persona_that_suits_the_scene():
    table = Table(GATE)
    assert "Persona to suit this scene: Deceive -3, Hack +2, Process +2" in table.sees("gm")
    assert "to suit" not in table.sees("ada")


def test_tools():
    (card,) = hotsim.tool("sf1e", "encounter", cr=5, leads=2, supports=1)
    assert [fact.text for fact in card.facts[:2]] == [
        "Base DC 22, and DC 12 to aid",
        "A short encounter: 10 to 12 successful checks in all",
    ]
    (card,) = hotsim.tool("sf1e", "persona", computers=10, ranks=4, tier=3, deceive=0)
    assert card.facts[2].text == "Totals: Deceive +7, Hack +13, Process +13"
    assert card.facts[3].text.startswith("20 CP: -2 to one subskill at 15, -2 to all at 10")


def retemplated(objective, template):
    before = hotsim.load(scene(objective)).scene.written()["objectives"][0]
    return Objective.edited(before, before | {"template": template})


@pytest.mark.parametrize("old", TEMPLATES)
def test_a_new_template_replaces_all_that_the_old_one_filled_in(old):
    for new in TEMPLATES:
        after = retemplated({"id": "it", "template": old, "guards": "files"}, new)
        assert after == {"id": "it", "template": new, "guards": "files"} | TEMPLATES[new]


def test_a_new_template_keeps_the_gms_own_figures_unless_it_cannot_have_them():
    sysop = {"id": "it", "template": "counterhacker", "countdown": 5, "tactic": "trace"}
    after = retemplated(sysop, "wipe")
    assert after == {"id": "it", "template": "wipe", "countdown": 5} | TEMPLATES["wipe"]
    assert hotsim.load(scene(after)).scene.objective["it"].repeat is None
