"""The examples, the workshop, and viruses in play."""

import json

import pytest

import hotsim
from tests.futurepath.scenes import ADMIN, alarmed, game, inside, next_scene, scene
from tests.scripted import Scripted


def workshop(**fields):
    return [
        fact.text for card in hotsim.tool("futurepath", "workshop", **fields) for fact in card.facts
    ]


def planted(virus, *rolls, **changes):
    """Round 3, with the virus planted in round 2."""
    table = inside({"viruses": [virus]}, **changes)
    table.planting = table.do("kit infect", 15, *rolls)
    table.do("end")
    return table


def own(effect, **more):
    return {"id": "mine", "effect": effect} | more


def test_the_eleven_examples_have_their_threat_levels_and_dcs():
    cards = hotsim.tool("futurepath", "viruses")
    dcs = [int(f.text.split()[1]) for card in cards for f in card.facts if f.text.startswith("DC")]
    assert [card.kind[-1] for card in cards] == list("11122223333")
    assert dcs == [10, 10, 15, 15, 15, 20, 20, 25, 20, 20, 25]


def test_an_example_can_be_listed_by_its_printed_name():
    table = game({"viruses": ["Try.Delete", "d3f3C7\\/3", "OverLoader 9000"]})
    assert list(table.game.rules.scene.virus) == ["try-delete", "defective", "overloader-9000"]


@pytest.mark.parametrize(
    ("rule", "base", "ranks"),
    [
        *(("list", "backdoor", 2), ("list", "trojan", 4), ("list", "mind-funk", 6)),
        *(("table", "backdoor", 2), ("table", "trojan", 3), ("table", "mind-funk", 4)),
    ],
)
def test_each_threat_level_needs_its_ranks(rule, base, ranks):
    assert "Customization points: 0 spent of 0" in workshop(
        base=base, ranks=ranks, virus_ranks=rule
    )
    with pytest.raises(hotsim.HotsimError, match=f"needs {ranks} ranks in Computer Use"):
        workshop(base=base, ranks=ranks - 1, virus_ranks=rule)


def test_a_point_for_each_spare_rank_buys_5_dc_and_half_the_base_price():
    lines = workshop(base="trojan", ranks=7, stealth=2, extras="distract")
    assert "DC 30 to find it, and again to remove it" in lines
    assert {"Price: $250", "Time: one week of full days, once"} <= set(lines)
    assert "Price: $15,000" in workshop(effect="wreck", ranks=7, potency=1)
    assert "Price: a few credits" in workshop(effect="distract", ranks=2)
    with pytest.raises(hotsim.HotsimError, match=r"spends 3 customization points.* maker has 2"):
        workshop(base="trojan", ranks=6, stealth=2, contagion=1)


def test_a_virus_has_effects_of_its_own_threat_level_or_lower():
    assert "Needs 6 ranks in Computer Use" in workshop(effect="distract", threat=3, ranks=6)
    with pytest.raises(hotsim.HotsimError, match="threat level 3 effect"):
        workshop(base="trojan", ranks=20, extras="wreck")


def test_what_the_workshop_prints_goes_into_a_repertoire():
    *_, sheet, command = workshop(name="Night Owl", base="trojan", ranks=8, stealth=1, maker="kit")
    entry = json.loads(sheet.partition("viruses: - ")[2])
    assert hotsim.load(scene({"viruses": [entry]})).scene.virus["night-owl"].dc == 25
    table = inside()
    table.do(command.removeprefix("In a game: "))
    assert "Night Owl is on the system" in table.do("kit infect night-owl", 5)


def test_a_bought_virus_needs_no_ranks_but_a_crafted_one_does():
    assert hotsim.load(scene({"ranks": 1, "viruses": "mind-funk"})).scene.virus
    with pytest.raises(hotsim.SceneError, match="needs 6 ranks"):
        hotsim.load(scene({"ranks": 5, "viruses": [{"id": "mind-funk", "crafted": True}]}))


@pytest.mark.parametrize("virus", ["backdoor", "backdoor-worm", "backdoor-boot-sector"])
def test_a_backdoor_is_there_on_the_next_visit_with_entry_dc_5_and_stay_in_dc_2(virus):
    data = next_scene(planted(virus), scene({"ranks": 0}))
    later = Scripted(data)
    assert "against DC 5 success" in later.do("kit enter", 3)
    assert "against DC 2 success" in later.do("end", 1)
    assert "against DC 20" in later.do("kit disable", 18)
    assert "against DC 15" in Scripted(data | {"system": "Another"}).do("kit enter", 13)


def test_a_virus_is_found_with_one_roll_and_removed_with_another():
    data = next_scene(planted("backdoor-worm"), scene(admin=ADMIN))
    table = Scripted(data)
    assert "scan first" in table.refused("gm admin purge")
    assert "Nothing turns up" in table.do("gm admin scan", 9)
    assert "Virus found: Backdoor Worm" in table.do("gm admin scan", 10)
    assert table.told("kit") == ""
    assert "still there" in table.do("gm admin purge", 9)
    assert "is removed" in table.do("gm admin purge", 10)
    assert "against DC 15" in table.do("kit enter", 5)
    assert next_scene(table, data)["party"][0]["backdoors"] == []


def test_the_administrator_can_spend_their_turn_on_a_virus():
    table = alarmed({"viruses": "trojan"})
    table.do("kit infect", 5)
    table.do("end", "scan", 15)
    assert "is removed" in table.do("end", "purge", 15)


def test_spam_gives_the_administrator_disadvantage():
    assert "d20 [9] - d4 [2]" in planted("spam-o-tron", admin=ADMIN).do("gm admin deny kit", (9, 2))


def test_a_trojan_gives_advantage_to_enter():
    table = planted("trojan")
    table.do("kit leave")
    table.do("end")
    assert "d20 [9] + d4 [2]" in table.do("kit enter", (9, 2))


@pytest.mark.parametrize(("effect", "verb"), [("fill-disk", "crash"), ("seize", "overload")])
def test_some_effects_give_advantage_and_potency_adds_more(effect, verb):
    assert "d20 [1] + 2d4 [1 1]" in planted(own(effect, potency=1)).do(f"kit {verb}", (1, 1, 1))


def test_contagion_gives_advantage_to_infect():
    table = inside({"viruses": [own("distract", contagion=1)]})
    assert "is on the system" in table.do("kit infect", (1, 4))


@pytest.mark.parametrize(
    ("virus", "goal"),
    [
        (own("send-data"), "find"),
        (own("reboot"), "disable"),
        ("try-delete", "manipulate"),
        ("defective", "overload"),
        ("overloader-9000", "crash"),
    ],
)
def test_some_viruses_do_a_task_themselves(virus, goal):
    assert planted(virus, goal=[goal], machinery=True).outcome.clean


def test_a_virus_works_on_a_goal_first_and_potency_adds_successes():
    files = [{"id": "junk"}, {"id": "plans", "successes": 3}]
    table = planted(own("send-data", potency=1), files=files, goal=["plans"])
    assert "Plans: 2 of 3" in table.planting


def test_the_defective_virus_needs_sensitive_machinery():
    assert "sensitive machinery" in inside({"viruses": "defective"}).refused("kit infect")


def test_a_wrecked_system_stays_down_until_it_is_repaired():
    table = planted("overloader-9000")
    assert table.outcome.reason == "the system was wrecked too soon"
    table.do("gm wait 9")
    assert "is down" in table.refused("kit enter")
    table.do("gm set system down 0")
    assert "is inside" in table.do("kit enter", 5)


@pytest.mark.parametrize(
    ("virus", "goal"),
    [
        ({"id": "file-mine", "effect": "send-data", "base": "file-mine"}, "find"),
        ("file-worm", "manipulate"),
    ],
)
def test_a_mine_or_a_file_worm_waits_for_its_file_to_be_opened(virus, goal):
    table = planted(virus, goal=[goal])
    assert not table.outcome
    (id,) = table.game.rules.scene.virus
    table.do(f"gm open {id}")
    assert table.outcome.won
    assert "lying in wait" in table.refused(f"gm open {id}")


@pytest.mark.parametrize(
    ("face", "words"),
    list(enumerate(["Chokes", "Floods", "Sends", "Knocks", "Logs", "Edits", "Ruins", "Takes"], 1)),
)
def test_mind_funk_picks_among_the_eight_listed_effects(face, words):
    assert f"Mind Funk: {words}" in planted("mind-funk", face).planting


def test_a_virus_that_allows_actions_allows_those_of_lower_levels_too_from_outside():
    table = planted(own("allows-manipulate"))
    table.do("kit leave")
    table.do("end")
    assert "security comes first" in table.refused("kit overload")
    assert "against DC 20 success" in table.do("kit disable", 10)
    table.do("end")
    assert "starts to find" in table.do("kit find")
