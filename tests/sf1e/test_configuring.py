"""Players choose their persona's modifiers and role as the encounter begins."""

import hotsim
from tests.sf1e.table import ADA, BO, CY, FILES, Table, scene


def test_a_player_configures_their_own_persona_for_free_within_the_limit():
    table = Table()
    assert "ada configure -3 3 1" in table.menu()
    assert "Lower them by 1" in table.refused("ada configure -3 3 2", "ada")
    table.game.submit("ada configure 3 -3 1", "ada")
    table.do("continue")
    table.game.submit("ada configure -3 3 1", "ada")
    table.do("continue")
    assert "+ 3 persona = 21" in table.do("ada resolve files hack", 8)


def test_configuring_ends_with_ones_own_first_action_or_the_first_phase():
    table = Table(party=[ADA, CY])
    table.do("ada push 1")
    assert "recalibrate" in table.refused("ada configure 0 1 0")
    table.do("cy configure 0 1 0")
    table.do("end")
    assert "recalibrate" in table.refused("cy configure 1 0 0")
    assert "first action" in table.refused("cy support ada")


def test_configuring_comes_before_the_free_assess_of_summary_order():
    table = Table(order="summary")
    table.do("ada configure 0 1 0")
    table.do("ada assess files", 11)
    table.refused("ada configure 1 0 0")


def test_a_player_chooses_their_role_and_has_its_actions_at_once():
    table = Table(party=[ADA, BO, CY])
    assert "Bo, who must change role first" in table.refused("ada support cy")
    assert "who is a lead hacker" in table.refused("cy support bo")
    assert "someone else" in table.refused("cy support cy")
    table.game.submit("bo lead", "bo")
    table.do("continue")
    table.game.submit("cy support bo", "cy")
    table.do("continue")
    assert "a support hacker has only a minor" in table.refused("cy decoy")
    table.do("bo decoy", 1)
    assert "Cy disconnects" in table.do("bo leave")


def test_the_odds_take_the_persona_as_written_or_as_configured():
    one = FILES | {"resolve": ["hack"]}
    plan = ["ada configure -3 3 1", "ada resolve files hack"]
    assert round(hotsim.odds(scene(one, rounds=1), plan).success, 9) == 0.5
    table = Table(one, rounds=1)
    table.do(plan[0])
    assert round(hotsim.odds(table.game, plan).success, 9) == 0.65
