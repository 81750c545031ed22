import pytest

import hotsim
from hotsim.rulesets.sf2e.tables import hazard_dcs, hazard_xp
from tests.sf2e.scenes import UPLINK, keypad, office, table

HACK = "ivo hack desk computers"


@pytest.mark.parametrize(
    ("modifier", "dc", "face", "successes", "failures"),
    [
        (10, 22, 12, 1, 0),
        (10, 22, 11, 0, 1),
        (10, 22, 3, 0, 1),
        (10, 22, 2, 0, 2),
        (15, 22, 16, 1, 0),
        (15, 22, 17, 2, 0),
        (10, 22, 20, 2, 0),
        (5, 40, 20, 0, 1),
        (30, 15, 1, 1, 0),
        (20, 15, 1, 0, 1),
        (1, 21, 19, 0, 1),
    ],
)
def test_a_hack_counts_by_its_degree_and_a_natural_20_or_1_moves_it_a_step(
    modifier, dc, face, successes, failures
):
    t = table(ivo={"skills": {"computers": modifier}}, desk={"hack": {"computers": dc}})
    t.do(HACK, face)
    assert (t.state.successes, t.state.failures) == ((successes,), (failures,))


def test_each_character_acts_once_a_round_in_any_order():
    t = table()
    t.do(HACK, 12)
    t.do("mara exploit clerk diplomacy", 3)
    assert "already acted" in t.refused("ivo notice desk computers")
    t.do("end")
    t.do(HACK, 12)
    assert t.state.successes == (2,)


def test_a_check_needs_the_skill_on_the_sheet_and_the_rank_it_asks():
    t = table()
    assert "not on Tusk's sheet" in t.refused("tusk hack desk computers")
    assert "expert rank in Computers, and Mara is trained" in t.refused("mara hack desk computers")
    assert "Try computers or crafting" in t.refused("tusk hack desk thievery")


def test_an_untrained_skill_can_try_a_check_that_asks_no_rank():
    t = table(ivo={"ranks": {"computers": "untrained", "crafting": "untrained"}})
    assert "untrained" in t.refused(HACK)
    t.do("ivo hack desk crafting", 16)
    assert t.state.successes == (1,)


def test_successes_and_failures_are_counted_for_each_access_point():
    t = table(UPLINK)
    t.do(HACK, 12)
    t.do("mara hack uplink computers", 10)
    assert (t.state.successes, t.state.failures) == ((1, 0), (0, 1))
    assert t.state.triggered == {"cutoff"}


def test_exploits_add_up_and_lower_every_hack_dc_of_their_own_access_point():
    t = table(UPLINK)
    t.do("mara exploit clerk diplomacy", 8)
    t.do("tusk exploit keycard thievery", 20)
    assert "DC 19 success" in t.do(HACK, 9)
    t.do("end")
    assert "DC 21" in t.do("ivo hack desk crafting", 13)
    assert "already been exploited" in t.refused("tusk exploit keycard thievery")
    assert "DC 22" in t.do("mara hack uplink computers", 10)


def test_play_never_clamps_a_lowered_dc():
    t = table(clerk={"lowers": 15})
    t.do("mara exploit clerk diplomacy", 8)
    assert "DC 7 " in t.do(HACK, 2)


def test_a_failed_exploit_costs_only_the_turn_and_can_be_tried_again():
    t = table()
    assert "critical failure" in t.do("tusk exploit keycard thievery", 1)
    t.do(HACK, 12)
    t.do("end")
    t.do("tusk exploit keycard thievery", 12)
    assert (t.state.failures, t.state.exploited) == ((0,), {"keycard"})


@pytest.mark.parametrize(
    ("line", "face", "found"),
    [
        ("mara notice desk perception", 5, set()),
        ("mara notice desk perception", 6, {"siren"}),
        ("mara notice desk perception", 10, {"siren", "shredder"}),
        ("mara notice desk computers", 19, {"shredder"}),
        ("mara notice desk diplomacy", 20, set()),
    ],
)
def test_one_roll_to_notice_meets_every_countermeasure_that_lists_the_skill(line, face, found):
    t = table(UPLINK)
    t.do(line, face)
    assert (t.state.noticed, t.state.failures) == (found, (0, 0))
    assert "already acted" in t.refused("mara exploit clerk diplomacy")


def test_noticing_can_ask_a_rank():
    t = table(siren={"notice": {"perception": {"dc": 16, "rank": "master"}}})
    t.do("mara notice desk perception", 19)
    assert t.state.noticed == {"shredder"}


def test_what_one_notices_another_can_disable_and_then_it_never_triggers():
    t = table()
    t.refused("tusk disable siren thievery")
    t.do("mara notice desk perception", 6)
    t.do("tusk disable siren thievery", 12)
    t.do(HACK, 2)
    t.do("end")
    assert (t.state.failures, t.state.triggered) == ((2,), set())
    assert "already disabled" in t.refused("tusk disable siren thievery")


@pytest.mark.parametrize(("face", "failures"), [(11, 1), (2, 2)])
def test_a_failed_disable_counts_against_its_access_point(face, failures):
    t = table(shredder={"noticed": True})
    t.do("tusk disable shredder thievery", face)
    assert (t.state.failures, t.state.disabled) == ((failures,), set())


def test_noticing_and_disabling_take_a_turn_each_unless_together():
    apart, together = table(), table(notice_and_disable="together")
    for t in (apart, together):
        t.do("tusk notice desk perception", 11)
    assert "already acted" in apart.refused("tusk disable siren thievery")
    assert "All that is left" in together.refused("tusk exploit keycard thievery")
    together.do("tusk disable siren thievery", 12)
    assert together.state.disabled == {"siren"}
    assert "already acted" in together.refused("tusk notice desk perception")


def test_together_a_look_that_finds_nothing_to_disable_ends_the_turn():
    t = table(notice_and_disable="together")
    t.do("tusk notice desk perception", 2)
    t.do("mara notice desk perception", 6)
    assert t.game.position.acted == {"tusk", "mara"}


def test_dawdling_is_one_failure_for_the_access_point_of_the_first_exploit_attempt():
    t = table(UPLINK)
    t.do("tusk exploit keycard thievery", 3)
    t.do("mara exploit rota diplomacy", 15)
    t.do("ivo notice desk computers", 3)
    assert "Nobody tried to Hack or disable" in t.do("end")
    assert t.state.failures == (1, 0)


@pytest.mark.parametrize("line", ["ivo hack uplink computers", "tusk disable siren thievery"])
@pytest.mark.parametrize("exploit_first", [True, False])
def test_a_hack_or_disable_attempt_anywhere_means_no_dawdling(line, exploit_first):
    t = table(UPLINK, uplink={"successes": 2}, siren={"noticed": True})
    for each in ["mara exploit clerk diplomacy", line][:: 1 if exploit_first else -1]:
        t.do(each, 12)
    t.do("end")
    assert t.state.failures == (0, 0)


def test_a_round_with_no_exploit_attempt_is_free():
    t = table()
    t.do("mara notice desk perception", 3)
    t.do("end")
    assert t.state.failures == (0,)


def test_a_countermeasure_triggers_once_the_moment_its_failures_are_reached():
    t = table()
    assert "triggers" not in t.do(HACK, 5)
    t.do("end")
    assert "Siren triggers!\nThe alarm is raised." in t.do(HACK, 5)
    assert "triggers" not in t.do("end") + t.do(HACK, 5) + t.do("end")
    assert "already triggered" in t.refused("tusk disable siren thievery")


def test_a_persistent_one_triggers_at_the_end_of_each_later_round_until_disabled():
    t = table(siren={"persistent": True})
    t.do(HACK, 2)
    assert "again" not in t.do("end")
    assert "Siren triggers again" in t.do("end")
    t.do("tusk disable siren thievery", 12)
    assert "again" not in t.do("end")
    assert t.state.triggered == {"siren"}


def test_a_persistent_one_set_off_by_dawdling_waits_a_round():
    t = table(siren={"persistent": True, "failures": 1})
    t.do("mara exploit clerk diplomacy", 3)
    assert t.do("end").count("Siren triggers") == 1
    assert "Siren triggers again" in t.do("end")


def test_a_lockout_stops_every_action_on_its_access_point_and_no_other():
    t = table(UPLINK, siren={"effect": "lockout"}, shredder={"noticed": True})
    t.do(HACK, 2)
    t.do("end")
    for line in (
        HACK,
        "mara exploit clerk",
        "mara notice desk perception",
        "tusk disable shredder",
    ):
        skill = {"clerk": " diplomacy", "shredder": " thievery"}.get(line.split()[-1], "")
        assert "Desk is locked out" in t.refused(line + skill)
    assert t.outcome is None
    t.do("ivo hack uplink computers", 5)
    assert t.outcome == (False, False, "every access point is locked out")


def test_a_persistent_lockout_lifts_when_it_is_disabled():
    t = table(siren={"effect": "lockout", "persistent": True})
    t.do(HACK, 2)
    assert t.outcome is None
    assert "lockout lifts" in t.do("tusk disable siren thievery", 12)
    t.do("end")
    t.do(HACK, 12)
    assert t.state.successes == (1,)


def test_a_persistent_lockout_that_nothing_disables_is_for_good():
    t = table(siren={"effect": "lockout", "persistent": True, "disable": {}})
    t.do(HACK, 2)
    assert t.outcome.reason == "every access point is locked out"


def test_a_wipe_loses_the_scene_and_later_successes_earn_nothing():
    t = table(UPLINK, shredder={"failures": 2})
    t.do(HACK, 2)
    assert t.outcome == (False, False, "the data was wiped")
    assert "files are open" not in t.do("mara hack uplink computers", 19)
    assert not t.outcome.won


SHOCK = {"effect": "damage", "damage": "2d6+1 electricity", "failures": 1}


@pytest.mark.parametrize(("face", "taken"), [(20, 0), (12, 4), (11, 9), (2, 18)])
def test_damage_has_a_basic_save(face, taken):
    t = table(siren=SHOCK | {"save": {"reflex": 20}})
    assert f"Ivo takes {taken} electricity damage" in t.do(HACK, 5, (3, 5), face)


def test_damage_to_the_party_is_rolled_once_and_leaves_an_unknown_save_to_the_gm():
    t = table(siren=SHOCK | {"save": {"reflex": 20}, "target": "party"})
    told = t.do(HACK, 5, (3, 5), 11)
    assert "Ivo takes 9" in told
    assert "Tusk needs a basic Reflex save against 9" in told


def test_persistent_damage_hits_whoever_failed_last_and_dawdling_the_first_exploiter():
    t = table(siren=SHOCK | {"persistent": True})
    t.do("mara exploit clerk diplomacy", 3)
    assert "Mara takes 3" in t.do("end", (1, 1))
    t.do("tusk disable siren thievery", 5)
    assert "Tusk takes 5" in t.do("end", (2, 2))


def test_the_goal_is_reached_at_once_and_nothing_takes_it_back():
    t = table(UPLINK, cutoff={"effect": "wipe"}, desk={"successes": 1})
    assert "The files are open." in t.do(HACK, 12)
    t.do("mara hack uplink computers", 10)
    assert (t.outcome.won, t.outcome.clean) == (True, True)


def test_success_is_not_clean_after_any_trigger():
    t = table(siren={"failures": 1}, desk={"successes": 1})
    t.do(HACK, 5)
    t.do("end")
    t.do(HACK, 12)
    assert (t.outcome.won, t.outcome.clean) == (True, False)


def test_the_critical_result_comes_with_twice_the_successes():
    assert "So is the safe." in table(desk={"successes": 1}).do(HACK, 20)
    assert "safe" not in table(desk={"successes": 2}).do(HACK, 20)


@pytest.mark.parametrize("same_round", [True, False])
def test_a_second_access_point_is_critical_only_in_the_round_of_the_goal(same_round):
    t = table(UPLINK, desk={"successes": 1})
    t.do(HACK, 12)
    if not same_round:
        t.do("end")
    assert ("So is the safe." in t.do("mara hack uplink computers", 17)) == same_round


def test_the_scene_is_lost_after_its_rounds():
    t = table(rounds=2)
    t.do("end")
    assert t.outcome is None
    t.do("end")
    assert t.outcome.reason == "time ran out"


def test_a_character_off_site_can_use_only_remote_access_points_and_vulnerabilities():
    t = table(UPLINK, mara={"remote": True}, ivo={"remote": True})
    assert "not on site" in t.refused(HACK)
    assert "not on site" in t.refused("mara notice desk perception")
    t.do("mara exploit clerk diplomacy", 8)
    t.do("ivo hack uplink computers", 12)
    assert t.outcome.won


@pytest.mark.parametrize(
    ("kind", "skills"),
    [
        ("tech", {"computers", "crafting", "thievery"}),
        ("magic", {"arcana", "nature", "occultism", "religion"}),
    ],
)
def test_a_bare_dc_takes_the_usual_skills_of_the_type_or_of_a_hybrid_side(kind, skills):
    whole = office(type=kind, desk={"hack": 20})
    side = office(type="hybrid", desk={"hack": 20, "type": kind})
    for data in (whole, side):
        assert set(hotsim.load(data).scene.point["desk"].hack) == skills


def test_either_side_of_a_hybrid_gives_access():
    spirit = {"id": "spirit", "type": "magic", "successes": 1, "hack": 20}
    t = table(spirit, mara={"skills": {"religion": 9}})
    assert t.game.rules.scene.trait == "hybrid"
    t.do("mara hack spirit religion", 11)
    assert t.outcome.won


def test_a_simple_hack_or_disable_takes_two_actions_in_an_encounter():
    t = keypad(siren={"noticed": True})
    assert "(two actions)" in t.do("tusk disable siren thievery", 12)
    assert "(two actions)" in t.do(HACK, 12)
    assert "two actions" not in keypad(unhurried=True).do(HACK, 12) + table().do(HACK, 12)


@pytest.mark.parametrize(("unhurried", "failures"), [(False, 2), (1, 3), (True, 4)])
def test_unhurried_allows_up_to_two_more_failures(unhurried, failures):
    t = keypad(unhurried=unhurried)
    for _ in range(failures):
        assert not t.state.triggered
        t.do(HACK, 5)
        t.do("end")
    assert t.state.triggered == {"siren"}


def test_the_simplified_use_has_one_access_point_no_xp_and_a_check_for_each_command():
    t = table(UPLINK, simplified=True, desk={"successes": 1})
    t.refused("ivo hack uplink computers")
    t.refused("mara exploit clerk diplomacy")
    assert "Hack it first" in t.refused("ivo command desk computers")
    told = t.do(HACK, 20)
    assert "carries out the command" in told
    assert not any(word in told for word in ("XP", "safe", "files"))
    t.do("end")
    assert "carries out" not in t.do("ivo command desk computers", 11)
    assert t.state.failures == (1,)
    t.do("end")
    assert "carries out" in t.do("ivo command desk computers", 12)


@pytest.mark.parametrize(("face", "dc"), [(18, 20), (8, 21), (7, 22), (1, 23)])
def test_quick_support_moves_the_hack_dc_by_its_degree(face, dc):
    t = table(hacking="quick")
    assert "DC 18" in t.do("mara support diplomacy", face)
    assert f"DC {dc} " in t.do(HACK, 15)


def test_each_supporter_rolls_once_and_does_not_hack():
    t = table(
        hacking="quick", support_dc=12, support_skills="diplomacy, crafting", desk={"hack": 22}
    )
    assert "Try diplomacy or crafting" in t.refused("mara support perception")
    assert "DC 12" in t.do("mara support diplomacy", 5)
    t.do(HACK, 12)
    t.do("end")
    assert "rolls once" in t.refused("mara support diplomacy")
    assert "is supporting" in t.refused("mara hack desk computers")
    t.refused("tusk exploit keycard thievery")


def test_a_hacker_may_stand_down_to_support_but_never_gains_from_their_own_roll():
    t = table(hacking="quick", simplified=True, desk={"hack": 22, "successes": 1})
    t.do("ivo hack desk computers", 5)
    t.do("end")
    t.do("ivo support computers", 10)
    t.do("end")
    assert "someone else" in t.refused("ivo hack desk computers")
    t.do("tusk hack desk thievery", 11)
    assert "someone else" in t.refused("ivo command desk computers")


def test_the_last_possible_hacker_cannot_support():
    assert "nobody to support" in table(hacking="quick").refused("ivo support crafting")


def test_a_hero_point_is_offered_before_any_consequence_and_the_new_roll_is_kept():
    t = table(ivo={"hero_points": 1})
    t.game.submit(f"{HACK} = 2")
    assert "Hero Point (1 left)" in t.game.awaited("ivo")
    assert "Siren" not in t.told()
    t.game.submit("reroll")
    t.game.submit("= 5")
    assert (t.state.failures, t.state.triggered) == ((1,), set())
    t.do("end")
    t.do(HACK, 5)
    assert t.game.rules.carried(t.state) == {"ivo": {"hero_points": 0}}


def test_a_hero_point_can_be_kept_and_a_reroll_can_be_worse():
    t = table(ivo={"hero_points": 2})
    t.do(HACK, 12, "keep")
    t.do("end")
    t.do(HACK, 12, "reroll", 3)
    assert (t.state.successes, t.state.failures, t.state.hero_points) == ((1,), (1,), (1, 0, 0))


def test_no_hero_point_is_offered_on_a_secret_roll_or_where_it_could_gain_nothing():
    t = table(**{who: {"hero_points": 1} for who in ("ivo", "mara", "tusk")})
    t.do("mara notice desk perception", 2)
    t.do("tusk exploit keycard thievery", 12)
    t.do(HACK, 20)
    assert t.state.hero_points == (0, 0, 0)


@pytest.mark.parametrize(("dc", "successes", "failures"), [(18, 1, 0), (19, 0, 1), (8, 2, 0)])
def test_assurance_is_ten_plus_proficiency_with_no_roll_bonus_or_hero_point(
    dc, successes, failures
):
    t = table(ivo={"assurance": "computers", "hero_points": 1}, desk={"hack": {"computers": dc}})
    assert "does not have Assurance" in t.refused("mara notice desk perception assurance")
    t.do("gm bonus ivo 5")
    assert "Assurance in Computers: 18" in t.do(f"{HACK} assurance")
    assert (t.state.successes, t.state.failures) == ((successes,), (failures,))


def test_the_hazard_tables():
    assert [tuple(hazard_dcs(level)) for level in (-1, 4, 13, 24)] == [
        (18, 15, 12, 11),
        (25, 22, 18, 17),
        (40, 37, 32, 29),
        (58, 55, 48, 43),
    ]
    simple = [hazard_xp(10 + gap, 10, simple=True) for gap in range(-5, 6)]
    assert simple == [0, 2, 3, 4, 6, 8, 12, 16, 24, 32, 32]


def test_xp_is_a_hazards_and_five_times_as_much_if_complex():
    assert "Award 8 XP" in keypad().do(HACK, 12)
    assert "Award 60 XP" in table(desk={"successes": 1}, party_level=3).do(HACK, 12)


LEDGER = {"id": "ledger", "hint": "It is sealed.", "recall": {"diplomacy": 20, "thievery": 20}}
LEDGER |= {"value": "90 credits", "buyer": "a rival"}


def test_a_reward_comes_with_a_hint_and_one_free_recall_knowledge_check_each():
    t = keypad(rewards=[LEDGER])
    t.refused("mara recall ledger diplomacy")
    assert "Found: Ledger. It is sealed." in t.do(HACK, 12)
    assert "contact later" in t.do("mara recall ledger diplomacy", 9)
    assert "90 credits" not in t.sees("mara")
    assert "already tried" in t.refused("mara recall ledger diplomacy")
    t.do("tusk recall ledger thievery", 10)
    assert "Worth 90 credits. Buyer: a rival." in t.told("mara")
    assert t.game.position.acted == {"ivo"}


def test_a_buyer_on_file_needs_no_check_and_a_critical_reward_needs_the_critical_result():
    rewards = [LEDGER | {"buyer_on_file": True, "critical": True}]
    assert "Ledger" not in keypad(rewards=rewards).do(HACK, 12)
    assert "Buyer: a rival" in keypad(rewards=rewards).do(HACK, 20)
