"""Counter-hacking, and what a denial leaves behind."""

import json

import pytest

import hotsim
from hotsim.core.events import DISPLAY
from tests.futurepath.scenes import ADA, ADMIN, KIT, alarmed, game, inside, next_scene, scene
from tests.scripted import Scripted


def test_the_administrator_first_acts_in_the_round_after_the_alarm():
    table = inside(admin=ADMIN)
    table.do("kit disable", 5)
    assert table.do("end") == "Round 3"
    assert "tries to deny" in table.do("end", "deny", 1)


def test_a_failed_stay_in_roll_is_also_answered_only_in_the_next_round():
    table = game({"ranks": 0}, admin=ADMIN)
    table.do("kit enter", 13)
    table.do("end", 1)
    assert "deny" not in table.do("end", 12)
    assert "against the hacker's 14" in table.do("end", "deny", 1, 12)


@pytest.mark.parametrize(("face", "denied"), [(10, False), (11, True)])
def test_denying_access_must_exceed_the_latest_total_and_loses_the_scene(face, denied):
    table = alarmed()
    table.do("end", "deny", face)
    assert (table.outcome and table.outcome.reason) == ("access was denied" if denied else None)


def test_the_log_says_once_what_the_administrator_rolled_against():
    assert "= 6 (typed) against the hacker's 15\n" in alarmed().do("end", "deny", 1)
    table = inside({"backdoors": [{"system": "Bank", "dc": 17}]}, system="Bank", admin=ADMIN)
    table.do("gm admin scan", 20)
    assert table.do("gm admin purge", 1).count("against DC 17") == 1


def test_the_administrator_acts_after_the_hackers_and_not_once_they_have_won():
    table = alarmed(goal=["find", "overload"])
    table.do("kit overload", 17)
    assert "against the hacker's 27" in table.do("end", "deny", 20)
    table.do("kit find")
    table.do("end", "wait")
    table.do("end", 6)
    assert table.outcome[:2] == (True, False)


def test_a_hacker_who_never_got_in_can_be_denied():
    table = game({"ranks": 0}, admin=ADMIN)
    table.do("kit enter", 2)
    table.do("end")
    assert "cut off" in table.do("end", "deny", 1)


def test_whoever_raised_the_alarm_is_pursued_and_the_gm_may_pick_another_who_tripped_it():
    table = inside(party=[KIT, ADA], admin=ADMIN)
    table.do("ada disable", 5)
    table.do("end")
    assert "deny Ada" in table.do("end", "deny", 1)
    table.do("kit disable", 6)
    table.game.submit("end")
    table.game.submit("deny")
    assert table.game.moment.pending.ask.options == ("ada", "kit")


def test_a_denial_does_not_lose_a_scene_that_no_longer_needs_the_system():
    table = alarmed(messages=[{"id": "note"}], goal=["note"])
    table.do("end", "deny", 20)
    assert not table.outcome
    assert "starts to encrypt" in table.do("kit encrypt")


def test_a_denied_hacker_can_relocate_and_try_again_with_one_disadvantage():
    table = alarmed()
    assert "not barred" in table.refused("gm relocate kit")
    table.do("end", "deny", 20)
    assert "24 hours" in table.refused("kit enter")
    table.do("gm relocate kit")
    assert not table.outcome
    assert "d20 [9] - d4 [3]" in table.do("kit enter", (9, 3))
    assert "to stay in: d20 [9] - d4 [1]" in table.do("end", "wait", (9, 1))


@pytest.mark.parametrize(
    ("changes", "dice"),
    [
        ({"hours_later": 23}, None),
        ({"hours_later": 24}, "d20-d4+10"),
        ({"hours_later": 167}, "d20-d4+10"),
        ({"hours_later": 168}, "d20+10"),
        ({"hours_later": 24, "admin": ADMIN | {"name": "Orr"}}, "d20+10"),
        ({"system": "Another"}, "d20+10"),
    ],
)
def test_a_ban_lasts_24_hours_and_its_disadvantage_a_week_against_that_user(changes, dice):
    table = alarmed()
    table.do("end", "deny", 20)
    later = Scripted(next_scene(table, scene(admin=ADMIN) | changes))
    if dice:
        assert f"text='kit enter', actor='kit', verb='enter', details=(), hint='{dice}'" in (
            later.sees("kit")
        )
    else:
        assert "24 hours" in later.refused("kit enter")
        assert later.outcome.reason == "the party is still barred from the system"


def test_a_ban_runs_down_in_scenes_elsewhere_and_the_gm_can_make_it_longer():
    table = alarmed(admin=ADMIN | {"ban_days": 10})
    table.do("end", "deny", 20)
    elsewhere = next_scene(table, scene(system="Another", hours_later=200))
    once = next_scene(Scripted(elsewhere), elsewhere)
    assert once["party"][0]["bans"][0]["hours_ago"] == 200
    assert next_scene(Scripted(once), once)["party"][0]["bans"] == []


def test_identify_gives_one_new_fact_for_each_success():
    table = alarmed()
    assert "Nothing turns up" in table.do("end", "identify", 10)
    assert "where Kit is" in table.do("end", "identify", 11, "location")
    assert "where Kit is" not in table.told("kit")
    table.do("end", "identify", 11, "model")
    assert "how long" in table.do("end", "identify", 11)
    assert "All three" in table.refused("gm admin identify")


def test_knowing_the_time_gives_advantage_to_identify_and_to_deny():
    table = alarmed()
    table.do("end", "identify", 11, "time")
    assert "d20 [1] + d4 [2]" in table.do("end", "identify", (1, 2))
    assert "cut off" in table.do("end", "deny", (9, 2))


def test_hacking_back_needs_the_location_and_the_model_gives_it_advantage():
    def own_scene(told):
        return hotsim.load(json.loads(told[told.index("{") : told.rindex("}") + 1])).scene

    table = alarmed({"security": "average"})
    assert "needs Kit's location" in table.refused("gm admin hack-back")
    table.do("end", "identify", 11, "location")
    back = own_scene(table.do("end", "hack-back"))
    assert (back.security, back.admin.ranks, back.skill_die) == ("average", 8, False)
    assert (back.party[0].ranks, back.party[0].advantage) == (5, 0)
    table.do("end", "identify", 11, "model")
    assert own_scene(table.do("gm admin hack-back kit")).party[0].advantage == 1


def test_a_player_can_be_the_administrator():
    table = inside(party=[KIT, ADA], admin={"player": "ada"})
    assert "is the administrator" in table.refused("ada enter")
    table.do("kit disable", 5)
    assert table.told("ada") == table.told(DISPLAY) == "The alarm is raised, by Kit!"
    table.do("end")
    table.game.submit("end")
    with pytest.raises(hotsim.CommandError, match="Waiting for Ada"):
        table.game.submit("wait", "kit")
    table.game.submit("deny", "ada")
    table.game.submit("= 6", "ada")
    table.game.submit("continue")
    assert "d20 [6]" in table.told("ada")
    assert "d20 [6]" not in table.told("kit")
    assert table.outcome.reason == "access was denied"


def test_a_player_who_defends_sees_nothing_of_a_quiet_hack():
    party = [KIT | {"viruses": "backdoor"}, ADA]
    table = inside(party=party, admin={"player": "ada"})
    table.do("kit infect", 10)
    untouched = game(party=party, admin={"player": "ada"})
    rules = table.game.rules
    assert rules.view(table.state, "ada") == rules.view(untouched.state, "ada")
    assert [str(line) for line in table.game.lines("ada")] == ["Round 1", "Round 2"]


def test_the_odds_are_the_same_whoever_plays_the_administrator():
    npc = scene(admin={"ranks": 8, "modifier": 2}, goal=["disable"], rounds=4)
    player = npc | {"party": [KIT, ADA], "admin": {"player": "ada"}}
    for tactics in (["kit disable", "kit enter"], "best"):
        assert hotsim.odds(player, tactics).success == pytest.approx(
            hotsim.odds(npc, tactics).success
        )
