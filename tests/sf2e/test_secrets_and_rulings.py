import pytest

from hotsim.core.events import DISPLAY
from tests.sf2e.scenes import UPLINK, keypad, table

HACK = "ivo hack desk computers"


def texts(card):
    return [fact.text for fact in card.facts]


def test_players_see_access_points_vulnerabilities_and_skills_but_no_numbers():
    t = table()
    assert texts(t.card("desk", "ivo")) == ["Hack: Computers (expert) or Crafting"]
    assert texts(t.card("clerk", "ivo")) == ["Exploit: Diplomacy"]
    assert [meter.limit for meter in t.card("desk", "ivo").meters] == [None, None]
    assert not any(word in t.sees("ivo") for word in ("iren", "hredder", "DC 2", "files", "safe"))


def test_players_see_each_others_rolls_and_degrees_but_no_dc_even_across_a_reroll():
    t = table(ivo={"hero_points": 1})
    t.do(HACK, 5, "reroll", 13)
    for seat in ("ivo", "tusk", DISPLAY):
        assert "[5] + 10 = 15 (typed) failure" in t.told(seat)
        assert "[13] + 10 = 23 (typed) success" in t.told(seat)
        assert "22" not in t.told(seat) + t.sees(seat)


def test_a_failed_look_reads_the_same_as_nothing_to_find():
    guarded, bare = table(), table(desk={"countermeasures": []})
    for t in (guarded, bare):
        t.do("mara notice desk perception", 2)
    assert guarded.told("mara") == bare.told("mara")
    assert "[2]" not in guarded.told("mara")
    assert guarded.sees("mara") == bare.sees("mara")


def test_a_noticed_countermeasure_shows_its_kind_but_no_numbers_or_gm_text():
    t = table(siren={"effect": ["alarm", "Guards come."], "damage": "3d6", "notes": "A decoy."})
    t.do("mara notice desk perception", 6)
    card = t.card("siren", "tusk")
    assert (texts(card), card.meters) == (["Alarm, damage", "Disable: Thievery"], ())
    assert "Guards come." in t.do(HACK, 2, (1, 1, 1))
    assert "Guards" not in t.told("ivo") + t.sees("ivo")


def test_a_hidden_vulnerability_does_not_show_in_what_a_hack_costs():
    plain = keypad()
    secret = table(desk={"successes": 1}, clerk={"hidden": True}, keycard={"hidden": True})
    for t in (plain, secret):
        t.do(HACK, 5)
    assert (plain.told("ivo"), plain.sees("ivo")) == (secret.told("ivo"), secret.sees("ivo"))


def test_a_hidden_access_point_does_not_show_when_the_rest_are_locked_out():
    lock = {"effect": "lockout"}
    alone, secret = table(siren=lock), table(UPLINK | {"hidden": True}, siren=lock)
    for t in (alone, secret):
        t.do(HACK, 2)
    assert (alone.told("ivo"), alone.sees("ivo")) == (secret.told("ivo"), secret.sees("ivo"))
    assert secret.outcome is None
    secret.do("gm reveal uplink")
    secret.do("mara hack uplink computers", 17)
    assert secret.outcome.won
    assert "The scene is won" in secret.told("ivo")


def test_with_degrees_hidden_a_hero_point_is_always_offered_and_tells_nothing():
    easy, hard = (
        table(hide="degrees", ivo={"hero_points": 1}, desk={"hack": dc, "successes": 9})
        for dc in (5, 30)
    )
    for t in (easy, hard):
        t.do(HACK, 15, "keep")
    assert (easy.told("ivo"), easy.sees("ivo")) == (hard.told("ivo"), hard.sees("ivo"))


def test_the_gm_can_hide_rolls_from_the_other_players():
    t = table()
    t.do("gm hide rolls")
    t.do(HACK, 12)
    assert "success" in t.told("ivo")
    assert "success" not in t.told("mara")
    assert t.card("desk", "mara").meters == ()


def test_with_skills_hidden_the_menu_offers_all_and_a_wrong_one_costs_nothing():
    t = table(hide="skills")
    assert "tusk hack desk perception" in t.sees("tusk")
    assert texts(t.card("desk", "tusk")) == []
    assert "Try" not in t.refused("tusk hack desk perception", "tusk")


def test_the_gm_can_show_numbers_for_one_thing_or_for_all():
    t = table()
    t.do("gm reveal dcs of clerk")
    assert texts(t.card("clerk", "ivo")) == ["Exploit: Diplomacy DC 18", "Lowers the Hack DC by 1"]
    assert "DC 22" not in t.sees("ivo")
    for line in ("gm reveal successes", "gm reveal failures", "gm reveal siren"):
        t.do(line)
    assert (t.card("desk", "ivo").meters[0].limit, t.card("siren", "ivo").meters[0].limit) == (3, 2)
    assert "Hide them all first" in t.refused("gm hide failures of siren")
    t.do("gm hide siren")
    assert t.card("siren", "ivo") is None


def test_a_hidden_thing_cannot_be_used_until_it_is_revealed():
    t = table()
    t.do("gm hide clerk")
    hidden, unknown = (
        t.refused(f"mara exploit {id} diplomacy", "mara") for id in ("clerk", "zzzzz")
    )
    assert hidden.replace("clerk", "zzzzz") == unknown
    assert "The party learns of Clerk" in t.do("gm reveal clerk")
    t.do("mara exploit clerk diplomacy", 8)
    assert t.state.exploited == {"clerk"}


def test_the_gm_can_allow_any_skill_modifier_and_dc_as_an_action():
    t = table()
    assert "mod +5" in t.refused("gm check tusk athletics 15 to hack desk")
    t.do("mara exploit clerk diplomacy", 8)
    assert "DC 14 success" in t.do("gm check tusk athletics 15 mod +4 to hack desk", 10)
    assert (t.state.successes, t.game.position.acted) == ((1,), {"mara", "tusk"})
    t.do("gm check ivo crafting 10 to notice desk", 2)
    assert t.state.noticed == {"siren", "shredder"}


def test_a_bare_check_changes_nothing_and_takes_no_turn():
    t = table()
    before = t.game.position
    assert "DC 30 critical failure" in t.do("gm check ivo crafting 30", 5)
    assert t.game.position == before


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("gm check tusk thievery 20 to disable siren", "gm reveal siren"),
        ("gm check tusk thievery 20 to exploit desk", "clerk or keycard"),
        ("gm set clerk failures 1", "Set its exploited"),
        ("gm reveal clerk of desk", "dcs of desk"),
    ],
)
def test_a_ruling_that_makes_no_sense_says_what_would(line, fix):
    assert fix in table().refused(line)


def test_setting_a_counter_has_its_consequences():
    t = table()
    assert "Siren triggers!" in t.do("gm set desk failures 2")
    assert "failures 0" in t.refused("gm set siren triggered 0")
    assert "wipes its data" in t.do("gm set shredder triggered 1")
    t.do("gm set shredder triggered 0")
    assert t.outcome is None
    assert "So is the safe." in t.do("gm set desk successes 6")
    t.do("gm set desk successes 0")
    assert t.outcome is None
    assert "safe" not in t.sees("ivo")


def test_the_gm_can_grant_hero_points_and_record_outside_damage():
    t = table()
    t.do("gm set ivo hero-points 2")
    t.do("gm set ivo damage 7")
    assert [meter[:2] for meter in t.card("ivo").meters] == [("Hero Points", 2), ("Damage", 7)]
    t.do(HACK, 5, "reroll", 12)
    assert t.game.rules.carried(t.state) == {"ivo": {"hero_points": 1}}


def test_an_edit_that_makes_a_countermeasure_due_triggers_it():
    t = table()
    t.do(HACK, 5)
    assert "Siren triggers!" in t.do("gm edit siren.failures 1")
