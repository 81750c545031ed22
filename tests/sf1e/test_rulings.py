"""What the GM can overrule."""

from tests.sf1e.table import ADA, ALARM, BO, CY, GATE, SHELL, WIPE, Table


def test_any_skill_can_be_checked_and_can_count_as_an_action():
    table = Table(WIPE, party=[ADA, BO])
    assert "mod +5" in table.refused("gm check ada mysticism 15")
    assert "= 15 against DC 15 success" in table.do("gm check ada mysticism 15 mod 5", 10)
    table.do("gm check ada computers 15 to resolve files", 5)
    assert table.of("files").successes == (1, 0)
    table.refused("ada decoy")
    table.do("gm check bo culture 15 to assess files", 6)
    assert table.of("files").assessed
    table.do("gm check bo culture 15 to resolve files", 5)
    assert table.of("burner").failures == 1


def test_revealing_and_hiding():
    table = Table(SHELL, ALARM | {"hidden": True})
    table.do("gm reveal alarm")
    assert table.card("alarm", "ada").status == "not assessed"
    table.do("gm reveal alarm entries")
    assert "Countdown (2)" in table.sees("ada")
    table.do("gm hide alarm entries")
    assert "Countdown" not in table.sees("ada")
    table.do("ada assess alarm", 11)
    table.do("gm hide alarm")
    assert "Alarm" not in table.sees("ada")
    assert "fake shell!" in table.do("gm reveal gate secrets")
    table.do("gm reveal files")
    assert "ada resolve files hack" in table.menu()


def test_setting_counters_has_the_effects_that_play_would():
    table = Table(GATE, ALARM, WIPE)
    assert "no Deceive line" in table.refused("gm set gate deceive 1")
    assert "not in the encounter" in table.refused("gm set files hack 1")
    assert "has no cp" in table.refused("gm set gate cp 1")
    table.do("gm set gate hack 1")
    assert "In view: Files" in table.do("gm set gate process 1")
    assert "erasing Files" in table.do("gm set burner failures 2")
    table.do("gm set burner failures 0")
    table.do("gm set alarm countdown 1")
    assert "Alarm goes into action" in table.do("end")
    table.do("gm set files resolved 1")
    assert table.outcome.won
    table.do("gm set files resolved 0")
    assert not table.outcome
    assert "ada resolve files hack" in table.menu()


def test_the_gm_can_fire_an_objective_and_give_actions():
    table = Table(ALARM | {"effect": "Bells."})
    assert "Bells." in table.do("gm fire alarm")
    assert table.of("alarm").countdown == 0
    table.do("gm set ada majors 2")
    table.do("ada decoy", 1)
    table.do("ada decoy", 1)


def test_edits_in_mid_phase_keep_the_progress():
    table = Table(GATE, party=[ADA, BO, CY])
    table.open("gate")
    table.turn("ada resolve files hack", 11)
    table.do("bo aid cy resolve files process", 20)
    table.do("gm add objectives {id: alarm, kind: countermeasure, resolve: deceive, countdown: 2}")
    assert table.of("alarm").countdown == 2
    table.do("gm add files.resolve deceive")
    assert table.of("files").successes == (1, 0, 0)
    table.do("gm edit ada.persona.hack 1")
    table.do("gm remove cy")
    assert not table.state.aids
    assert "Hack +11" in table.sees("ada")


def test_a_support_sits_out_with_their_lead():
    table = Table(party=[ADA, BO, CY])
    table.do("gm bench ada")
    assert {line.split()[0] for line in table.menu()} == {"cy"}


def test_undoing_an_end_brings_back_a_persona_and_its_supporter():
    table = Table(ALARM | {"countdown": 1, "effect": {"damage": 20}}, party=[ADA, BO])
    before = table.state
    table.do("end")
    assert table.of("bo").out
    table.do("undo")
    assert (table.state, table.outcome) == (before, None)
