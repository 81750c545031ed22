"""What the odds leave out or share must change nothing."""

import pytest

import hotsim
from hotsim.core.dice import bands
from hotsim.core.notation import notation
from hotsim.core.ruleset import Ruleset
from hotsim.rulesets.futurepath.skill import Skill, dice_of
from hotsim.rulesets.futurepath.tactics import tactics_for
from tests.futurepath.scenes import ADA, ADMIN, KIT, inside, scene


def figures(odds):
    tallies = (value for each in odds.figures for value in each.values.values())
    return [odds.success, odds.clean, odds.mean_rounds, *tallies]


@pytest.mark.parametrize("admin", [ADMIN, None])
@pytest.mark.parametrize("plan", [None, ["kit disable", "kit enter", "ada assist", "ada enter"]])
def test_compacting_changes_no_figure(admin, plan, monkeypatch):
    """The ship needs no system, so play goes on after a denial."""
    ship = [{"id": "jam", "function": "jam", "dc": 22, "successes": 2}]
    party = [KIT | {"ranks": 3}, ADA | {"ranks": 3}]
    data = scene(party=party, admin=admin, ship=ship, rounds=4, under_fire=True)
    data |= {"goal": ["disable" if plan else "enter", "jam"]}
    compacted = figures(hotsim.odds(data, plan or "sensible", exact=True))
    monkeypatch.setattr(type(hotsim.load(data)), "compact", Ruleset.compact)
    whole = figures(hotsim.odds(data, plan or "sensible", exact=True))
    assert compacted == pytest.approx(whole, abs=1e-9)


def test_the_odds_follow_the_next_to_trip_an_alarm_whose_suspect_has_left():
    table = inside(party=[KIT, ADA], admin=ADMIN, goal=["disable"], rounds=3)
    table.do("kit disable", 5)
    table.do("end")
    table.do("gm edit kit.benched true")
    # Ada fails on 9 faces, with a total of 11 to 19, which d20 + 5 beats half the time.
    losses = hotsim.odds(table.game, ["ada disable"]).losses
    assert losses["access was denied"] == pytest.approx(9 / 20 / 2)


def total_and_fumble(total, natural, against):
    return total, natural == 1


def test_a_skill_throw_has_the_odds_of_its_dice():
    def chances(throw):
        roll = bands(throw, (("", 3),), total_and_fumble, None)
        values, weights = roll.values, roll.chances
        return dict(zip(values, weights, strict=True))

    throw = dice_of(Skill("2d6+2", (), -1, "d4")).throw
    assert chances(throw) == pytest.approx(chances(notation("d20+2d6+2-d4")))


@pytest.mark.parametrize(
    ("change", "shared"),
    [
        ({"admin": ADMIN}, True),
        ({"junctions": [{"id": "fuse", "modifier": 3}]}, True),
        ({"junctions": [{"id": "fuse", "modifier": 3}], "show_dcs": True}, False),
        ({"junctions": [{"id": "fuse", "successes": 2}]}, False),
        ({"party": [KIT | {"ranks": 12}]}, False),
        ({"rounds": 3}, False),
    ],
)
def test_scenes_share_their_tactics_only_if_players_cannot_tell_them_apart(change, shared):
    data = scene(junctions=[{"id": "fuse"}], goal=["fuse"], rounds=5)
    tactics_for.cache_clear()
    alone = figures(hotsim.odds(data | change))
    tactics_for.cache_clear()
    hotsim.odds(data)
    assert (hotsim.load(data).sensible() is hotsim.load(data | change).sensible()) == shared
    assert figures(hotsim.odds(data | change)) == pytest.approx(alone, abs=1e-12)
