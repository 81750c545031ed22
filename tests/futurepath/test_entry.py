"""Getting in, staying in, long actions and the order of a round."""

import pytest

from tests.futurepath.scenes import ADA, KIT, game, inside

STAGES = [{"id": "lobby", "security": "basic"}, {"id": "core", "security": "minimum"}]


@pytest.mark.parametrize(
    ("level", "dc", "rounds"),
    [
        ("basic", 15, 1),
        ("minimum", 20, 2),
        ("average", 25, 3),
        ("exceptional", 35, 4),
        ("maximum", 40, 5),
    ],
)
def test_each_level_has_its_dc_and_time_and_half_its_dc_to_stay_in(level, dc, rounds):
    table = game({"modifier": dc - 18}, security=level)
    if rounds == 1:
        told = table.do("kit enter", 10) + table.do("end", 10)
    else:
        table.do("kit enter")
        told = table.do("gm wait 20", 10, 10)
    assert f"= {dc} (typed) against DC {dc} success" in told
    assert f"against DC {dc // 2} success" in told
    assert table.game.position.round == rounds + 1


@pytest.mark.parametrize("verb", ["find", "disable", "overload", "infect", "crash", "manipulate"])
def test_defeating_security_is_the_first_action(verb):
    assert "security comes first" in game({"viruses": "trojan"}).refused(f"kit {verb}")


@pytest.mark.parametrize(("face", "alarm"), [(5, True), (6, False)])
def test_failing_to_enter_by_10_raises_the_alarm(face, alarm):
    assert ("alarm is raised" in game({"ranks": 0, "modifier": 0}).do("kit enter", face)) == alarm


def test_failing_to_stay_in_raises_the_alarm_and_does_not_expel():
    table = game({"ranks": 0})
    table.do("kit enter", 13)
    assert "alarm" not in table.do("end", 5)
    assert "against DC 7 failure\nThe alarm is raised" in table.do("end", 4)
    assert "starts to find" in table.do("kit find")


def test_the_stay_in_roll_goes_on_during_a_long_action():
    table = game(site="small-office")
    table.do("kit enter", 5)
    table.do("end", 5)
    table.do("kit find")
    assert "to stay in" in table.do("end", 5)


@pytest.mark.parametrize(("face", "rolls"), [(15, ()), (14, (9,))])
def test_beating_the_entry_dc_by_10_waives_the_stay_in_roll(face, rolls):
    table = game()
    table.do("kit enter", face)
    assert ("to stay in" in table.do("end", *rolls)) == bool(rolls)


def test_beating_it_by_10_waives_later_stages_but_not_actions():
    table = inside(security=None, stages=STAGES)
    assert "past all the security" in table.refused("kit enter")
    assert "against DC 25 failure" in table.do("kit disable", 14)


def test_each_stage_opens_its_own_tasks_and_sets_their_dcs():
    devices = [{"id": "door", "stage": "lobby"}, {"id": "vault"}]
    table = game(security=None, stages=STAGES, devices=devices)
    table.do("kit enter", 5)
    table.do("end", 5)
    assert "must enter Core" in table.refused("kit disable vault")
    assert "against DC 20 success" in table.do("kit disable door", 10)
    table.do("end", 5)
    table.do("kit enter")
    assert "against DC 7" in table.do("end", 5)
    assert "to stay in: d20 [5] + 8 ranks + 2 modifier = 15 (typed) against DC 10" in table.do(
        "end", 10, 5
    )


def test_each_hacker_must_get_in_for_themselves():
    table = game(party=[KIT, ADA])
    table.do("kit enter", 20)
    assert "security comes first" in table.refused("ada find")


def test_one_action_at_a_time_rolled_once_and_a_retry_takes_the_whole_time():
    table = inside(site="small-office")
    table.do("kit find")
    table.do("end")
    assert "still trying to find" in table.refused("kit disable")
    assert table.card("kit", "kit").meters[0].reading == "2/3"
    assert table.game.rules.waiting(table.state, frozenset()) == []
    table.do("end")
    assert "may try again" in table.do("end", 1)
    assert "It takes 3 rounds" in table.do("kit find")


def test_finish_rolls_an_action_early_in_its_last_round():
    table = inside()
    table.do("kit find")
    table.do("end")
    assert "Found" in table.do("kit finish = 6")


def test_finish_cannot_shorten_an_action_and_stop_throws_its_rounds_away():
    table = inside(site="small-office")
    table.do("kit find")
    table.do("end")
    assert "1 round from now" in table.refused("kit finish")
    table.do("kit stop")
    assert "It takes 3 rounds" in table.do("kit find")


def test_a_hacker_who_leaves_makes_no_more_stay_in_rolls():
    table = game()
    table.do("kit enter", 5)
    table.do("end", 5)
    table.do("kit leave")
    assert table.do("end") == "Round 3"
    assert "security comes first" in table.refused("kit find")


def test_waiting_passes_quiet_rounds_and_stops_at_an_alarm():
    table = game({"ranks": 0}, site="corporate")
    table.do("kit enter", 13)
    table.do("end", 10)
    table.do("kit find")
    assert "alarm is raised" in table.do("gm wait 12", 10, 10, 10, 1)
    assert table.game.position.round == 6


def test_a_search_ends_when_another_hacker_finds_the_file():
    table = inside(party=[KIT, ADA])
    table.do("kit find")
    table.do("end")
    table.do("ada find")
    assert "Ada breaks off" in table.do("end", 10)


def test_the_scene_is_lost_after_its_rounds_and_can_be_won_in_the_last():
    for face, won in ((5, False), (6, True)):
        table = inside(rounds=3)
        table.do("kit find")
        table.do("end")
        table.do("end", face)
        assert table.outcome.won == won


def test_an_alarm_after_the_winning_action_leaves_it_clean():
    table = inside(party=[KIT, ADA])
    table.do("kit find")
    table.do("ada manipulate")
    table.do("end")
    assert "alarm is raised" in table.do("end", 10, 1)
    assert table.outcome.clean
