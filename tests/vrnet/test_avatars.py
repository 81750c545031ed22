"""Stat blocks, decks, interfaces and the limits on programs."""

import pytest

import hotsim
from tests.scripted import Scripted
from tests.vrnet.scenes import ZED, cell, clocks, error, facts, host


def block(**changes):
    (card,) = hotsim.tool("vrnet", "avatar", **ZED | changes)
    return dict(fact.text.split(": ", 1) for fact in card.facts)


def test_a_fourth_level_hero_with_seven_ranks_has_31_hp():
    assert (block()["CR"], block()["HD"]) == ("4", "4d6+7; hp 31")


@pytest.mark.parametrize(("die", "hp"), [("d8", 39), (10, 47), ("D12", 55)])
def test_a_cybernaut_has_a_larger_hit_die(die, hp):
    assert block(hit_die=die)["HD"].endswith(f"hp {hp}")


def test_touch_ignores_armour_and_flat_footed_loses_wisdom():
    assert block(armour=3, deflection=1)["Defense"].startswith("17, touch 14, flat-footed 15")


def test_being_flat_footed_does_not_remove_a_wisdom_penalty():
    assert block(wis=7)["Defense"].startswith("9, touch 9, flat-footed 9")


@pytest.mark.parametrize(
    ("ranks", "attacks"),
    [
        (0, "+3"),
        (5, "+8"),
        (6, "+9/+4"),
        (11, "+14/+9/+4"),
        (16, "+19/+14/+9/+4"),
        (23, "+26/+21/+16/+11"),
    ],
)
def test_attacks_are_ranks_and_int_with_more_at_6_11_and_16(ranks, attacks):
    assert (block(ranks=ranks)["BAB"], block(ranks=ranks)["Atk"]) == (f"+{ranks}", attacks)


def test_every_save_uses_wisdom():
    assert block(saves={"Fortitude": 1, "will": "+4"})["SV"] == "Fort +3, Ref +2, Will +6"


def test_the_rest_of_the_block():
    shown = block(
        initiative_bonus=4,
        qualities="darkvision",
        allegiances=["the union"],
        languages="English, Hindi",
        software={"armour suite": 2, "zoom": 1},
        skills={"bluff": 6, "hide": 9},
    )
    assert {key: shown[key] for key in ("Init", "Spd", "FS", "Reach", "SQ", "AL", "Languages")} == {
        "Init": "+7",
        "Spd": "30 ft.",
        "FS": "5 ft. by 5 ft.",
        "Reach": "5 ft.",
        "SQ": "darkvision",
        "AL": "the union",
        "Languages": "English, Hindi",
    }
    assert shown["Software"] == "Armour Suite (2), Killer 4 (1), Zoom (1)"
    assert shown["Skills"] == "Bluff +6, Computer Use +11, Research +5"


@pytest.mark.parametrize(
    ("deck", "scores"),
    [
        ("light", "Int 15, Wis 15, Cha 12"),
        ("Advance", "Int 18, Wis 15, Cha 15"),
        ("expert", "Int 20, Wis 18, Cha 15"),
        ({"persona": "expert", "order": "cha, int, wis"}, "Int 18, Wis 15, Cha 20"),
    ],
)
def test_a_persona_replaces_the_scores_and_they_can_be_swapped(deck, scores):
    assert scores in block(deck=deck)["Deck"]


@pytest.mark.parametrize("bonus", [4, 8, 12])
@pytest.mark.parametrize(("ability", "score"), [("Int", 20), ("Wis", 18), ("Cha", 15)])
def test_the_nine_enhancers(ability, score, bonus):
    deck = {"persona": "expert", "enhancer": f"{ability} +{bonus}"}
    assert f"{ability} {score + bonus}" in block(deck=deck)["Deck"]


def test_the_personas_scores_drive_the_avatar():
    shown = block(deck={"persona": "expert", "enhancer": {"int": 4}})
    assert (shown["Atk"], shown["Defense"][:2], shown["Memory"][:8]) == ("+14/+9", "15", "7 blocks")


def test_deck_stats_take_hp_from_wis_and_initiative_from_cha():
    shown = block(deck="light", deck_stats=True)
    assert (shown["HD"], shown["Init"]) == ("Wis × 10; hp 150", "+1")


@pytest.mark.parametrize(
    ("level", "ranks", "shown"),
    [(8, 8, "Killer 8 (1)"), (10, 8, "Killer 10 as 8 (1)"), (21, 8, "Killer 21 as 10 (1)")],
)
def test_a_bought_program_works_at_half_its_level_or_the_ranks(level, ranks, shown):
    assert block(programs={"killer": level}, ranks=ranks)["Software"] == shown


def test_the_first_programs_start_active_up_to_the_int_modifier_and_at_least_one():
    programs = {"shield": 1, "killer": 1, "exit": 1}
    assert block(int=14, programs=programs)["Memory"] == "2 blocks; active: Shield, Killer"
    assert block(int=8, programs=programs)["Memory"] == "1 block; active: Shield"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"int": 12, "programs": {"killer": 1, "exit": 1}, "active": ["killer", "exit"]},
            "Too many active programs. The limit is the Int modifier",
        ),
        ({"deck": {"persona": "light", "enhancer": ["int+4", "wis+4"]}}, "only one enhancer"),
        ({"deck": {"persona": "light", "enhancer": "int+4, cha+8"}}, "only one enhancer"),
        ({"deck": {"persona": "light", "enhancer": {"int": 4, "wis": 4}}}, "only one enhancer"),
        ({"deck": {"persona": "light", "enhancers": ["int+4", "wis+4"]}}, "only one enhancer"),
        ({"deck": {"persona": "light", "enhancer": "int+5"}}, "'int+5' is not allowed"),
        ({"deck": {"persona": "light", "order": "int, int, wis"}}, "each ability once"),
        ({"interface": "hot sim", "progress_level": "PL 6"}, "PL 6 data jack has only cold sim"),
        ({"progress_level": 5}, "cold sim needs PL 6"),
        ({"deck": "light", "progress_level": 7}, "A deck is PL 8"),
        ({"programs": {"killer": 8}, "coded": "killer"}, "only up to their Computer Use ranks, 7"),
        ({"active": ["shield"]}, "Shield is not under 'programs'"),
        ({"programs": {"kiler": 3}}, "Did you mean 'killer'?"),
        ({"hit_die": 7}, "'7' is not allowed"),
    ],
)
def test_a_broken_limit_names_its_rule(changes, words):
    assert words in error(host([ZED | changes]))


def test_gear_and_programs_at_their_limits_are_allowed():
    at_limit = {"interface": "data-link", "progress_level": 7, "coded": "killer", "ranks": 4}
    assert block(**at_limit)["Interface"] == "hot sim"
    assert block(progress_level=6)["Interface"] == "cold sim"


@pytest.mark.parametrize(
    ("interface", "ranks", "actions"),
    [("glasses", 5, 1), ("cold-sim", 7, 4), ("hot-sim", 11, 9), ("hot-sim", 16, 12)],
)
def test_actions_in_a_round_are_passes_times_actions(interface, ranks, actions):
    game = Scripted(cell([ZED | {"interface": interface, "ranks": ranks}], [], {"search_dc": 99}))
    for _ in range(actions):
        assert game.game.position.round == 1
        game.do("zed search cell", 1)
    assert game.game.position.round == 2


def test_the_table_counts_passes_and_actions_and_end_gives_up_a_turn():
    game = Scripted(cell([ZED | {"interface": "hot-sim", "ranks": 11}], []))
    game.do("zed search cell", 1)
    assert clocks(game) == {"Pass": "1/3", "Zed's actions left": "2/3"}
    game.do("end")
    assert clocks(game) == {"Pass": "2/3", "Zed's actions left": "3/3"}


def test_a_destroyed_avatar_cannot_be_reused():
    scene = cell([ZED | {"destroyed": True}, ZED | {"id": "ada"}], [])
    assert "cannot be reused" in Scripted(scene).refused("zed search cell")
    assert "cannot be reused" in hotsim.check(scene)[0].message


def test_wisdom_drain_lowers_the_users_wisdom_but_not_a_personas():
    assert "Defense 11" in facts(Scripted(cell([ZED | {"wisdom_drain": 3}], [])), "zed")
    assert block(wisdom_drain=3, deck="light")["Defense"].startswith("13")


def test_one_party_serves_both_drafts():
    assert hotsim.load("greenhouse-recipe", party="kennel-door").scene.party[0].id == "sable"


def test_securing_a_node_sets_its_portal_dc():
    def secure(**fields):
        return hotsim.tool("vrnet", "secure", computer_use=12, **fields)[0].name

    assert secure(roll=7) == "Portal DC 19"
    assert secure(take_20=True, ranks=8, partner_ranks=8) == "Portal DC 32"
    assert {secure() for _ in range(400)} == {f"Portal DC {dc}" for dc in range(13, 33)}
    for fields in ({}, {"ranks": 8, "partner_ranks": 7}):
        with pytest.raises(hotsim.HotsimError, match="partner with at least as many"):
            secure(take_20=True, **fields)
