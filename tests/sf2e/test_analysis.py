"""`sensible` against best play, and the shortcuts of analysis against having none."""

import weakref
from random import Random
from statistics import median

import pytest

import hotsim
from hotsim.analysis.budget import uncollected
from hotsim.rulesets.sf2e.ruleset import Starfinder2e
from hotsim.rulesets.sf2e.samples import sample
from hotsim.rulesets.sf2e.tables import hazard_dcs
from hotsim.rulesets.sf2e.tactics import Tactics, tactics_for
from tests.conformance.test_odds import sensible_line
from tests.sf2e.scenes import UPLINK, office, table


def gaps(scenes, wanted=lambda scene, best: True, count=30):
    found = []
    for scene in scenes:
        best = hotsim.odds(scene, "best").success
        if 0.2 <= best <= 0.9 and wanted(scene, best):
            found.append(best - hotsim.odds(scene, exact=True).success)
        if len(found) == count:
            return found
    raise AssertionError(f"only {len(found)} scenes fit")


def test_sensible_is_within_five_points_of_best_on_random_scenes():
    def small(scene):
        """Best play takes seconds on the others."""
        parts = sum(
            len(p["vulnerabilities"] + p["countermeasures"]) for p in scene["access_points"]
        )
        parts += 2 * ("hacking" in scene) + (len(scene["party"]) > 3) + (not scene["rounds"])
        return parts + 2 * sum(each["hero_points"] for each in scene["party"]) <= 3

    scenes = (sample(Random(f"table {seed}"), "usual") for seed in range(600))
    assert median(gaps(filter(small, scenes))) <= 0.05


def guarded(random):
    """One lockout or wipe, a hacker, and a scout who may be able to deal with it."""
    level = random.randint(1, 10)
    dcs = hazard_dcs(level)

    def skilled(*skills):
        return {skill: dcs.high - 10 + random.randint(0, 3) for skill in skills}

    trap = {
        "id": "trap",
        "failures": random.choice((1, 2, 2, 3)),
        "effect": random.choice(("wipe", "lockout")),
        "notice": {random.choice(("perception", "perception", "computers")): dcs.floor},
        "disable": {random.choice(("thievery", "computers")): dcs.high},
    }
    point = {"id": "desk", "successes": random.randint(2, 4), "countermeasures": [trap]}
    return {
        "ruleset": "sf2e",
        "level": level,
        "rounds": random.randint(2, 8),
        "party": [
            {"id": "ivo", "skills": skilled("computers")},
            {"id": "tusk", "skills": skilled("perception", "thievery")},
        ],
        "access_points": [point | {"hack": {"computers": random.randint(dcs.high, dcs.elite)}}],
    }


@pytest.mark.parametrize(("least", "most"), [(0.15, 1), (-1, 0.005)], ids=["pays", "is a waste"])
def test_sensible_is_within_five_points_of_best_where_looking(least, most):
    def wanted(scene, best):
        return least <= best - hotsim.odds(scene, ["ivo hack desk computers"]).success <= most

    assert median(gaps((guarded(Random(seed)) for seed in range(600)), wanted)) <= 0.05


def test_helpers_go_first_and_nobody_dawdles():
    t = table(rounds=2)
    lines = []
    while (line := sensible_line(t.game)) != "end":
        lines.append(line)
        t.do(line, 3)
    assert lines[-1] == "ivo hack desk computers"
    assert len(lines) == 3


def test_with_no_deadline_the_party_looks_before_it_hacks_and_disables_what_it_finds():
    t = table(desk={"vulnerabilities": []})
    assert sensible_line(t.game) == "mara notice desk perception"
    t.do("mara notice desk perception", 15)
    assert "disable shredder" in sensible_line(t.game)


def test_an_idle_character_silences_an_alarm_once_nothing_else_is_at_stake():
    t = table(rounds=4, siren={"noticed": True}, desk={"vulnerabilities": []})
    t.do("gm set shredder disabled 1")
    t.do("mara notice desk perception", 2)
    assert sensible_line(t.game) == "tusk disable siren thievery"


def test_a_lockout_is_lifted_or_gone_round():
    for points, persistent, wanted in (((), True, "disable siren"), ([UPLINK], False, "uplink")):
        t = table(*points, rounds=4, siren={"effect": "lockout", "persistent": persistent})
        t.do("ivo hack desk computers", 2)
        assert wanted in sensible_line(t.game)


@pytest.mark.parametrize("seed", [3, 5])
def test_with_no_deadline_and_several_ways_in_the_party_never_puts_the_hack_off(seed):
    odds = hotsim.odds(sample(Random(seed), "large") | {"rounds": None}, runs=40)
    assert not any("things to try" in reason for reason in odds.losses)


def test_a_lockout_that_nobody_can_lift_does_not_hold_the_party_up():
    siren = {"effect": "lockout", "persistent": True, "disable": {"arcana": 20}}
    t = table(UPLINK | {"vulnerabilities": [], "countermeasures": []}, rounds=1, siren=siren)
    t.do("gm set desk failures 2")
    t.do("mara notice uplink perception", 2)
    t.do("tusk notice uplink perception", 2)
    assert sensible_line(t.game) == "ivo hack uplink computers"


def lone_expert(**changes):
    """Assurance gives 18."""
    desk = {"hack": {"computers": 17}, "vulnerabilities": [], "countermeasures": []}
    benched = {"benched": True}
    return table(
        rounds=3, ivo={"assurance": "computers"}, desk=desk, mara=benched, tusk=benched, **changes
    )


@pytest.mark.parametrize(("face", "assured"), [(8, True), (9, False), (6, False)])
def test_assurance_is_used_once_a_roll_has_shown_that_it_works(face, assured):
    t = lone_expert()
    assert sensible_line(t.game) == "ivo hack desk computers"
    t.do("ivo hack desk computers", face)
    t.do("end")
    assert sensible_line(t.game).endswith("assurance") == assured


def test_assurance_is_used_against_a_dc_that_is_shown():
    assert hotsim.odds(lone_expert(show="dcs, successes").game).success == pytest.approx(1)


@pytest.mark.parametrize(("face", "answer"), [(5, "reroll"), (12, "keep")])
def test_a_hero_point_goes_on_a_failed_hack(face, answer):
    t = table(ivo={"hero_points": 1})
    t.game.submit(f"ivo hack desk computers = {face}")
    assert sensible_line(t.game) == answer


def test_sensible_finishes_a_scene_with_more_vulnerabilities_than_it_thinks_about():
    flaws = [{"id": f"v{n}", "checks": {"diplomacy": 5}, "lowers": 2} for n in range(5)]
    odds = hotsim.odds(
        office(desk={"vulnerabilities": flaws, "successes": 5, "countermeasures": []}), runs=200
    )
    lowered = next(each for each in odds.figures if each.key == "lowered")
    assert odds.success == pytest.approx(1, abs=1e-6)
    assert lowered.values["mara"] > 6


class Unpruned(Starfinder2e):
    def candidates(self, state):
        return self.legal(state)

    def compact(self, state):
        return state


def awkward(random):
    """Small, but with every reason to keep a command that looks useless."""
    scene = sample(random, "tiny") | {"rounds": 3}
    (point,) = scene["access_points"]
    skills = [skill for each in scene["party"] for skill in each["skills"]]
    dc = min(point["hack"].values())

    def checks():
        return {skill: dc + random.randint(-6, 2) for skill in random.sample(skills, 3)}

    point["successes"] = 2
    scene["party"][-1]["hero_points"] = random.randint(0, 1)
    point["vulnerabilities"] = [{"id": "flaw", "checks": checks(), "lowers": 5}]
    point["countermeasures"] = [
        {"id": id, "failures": random.randint(1, 2), "notice": checks(), "disable": checks()}
        | {"effect": effect, "persistent": random.random() < 0.5}
        for id, effect in (("bell", "alarm"), ("gate", random.choice(("lockout", "wipe"))))
    ]
    return scene


def with_a_way_round(random):
    """The first access point is soon locked out, with work done and countermeasures left on it."""
    scene = awkward(random)
    (point,) = scene["access_points"]
    bell, gate = point["countermeasures"]
    bell |= {"failures": 2, "effect": random.choice(("alarm", "wipe"))}
    gate |= {"failures": 1, "effect": "lockout", "persistent": False}
    flaw = point["vulnerabilities"][0] | {"id": "rota"}
    hack = {"computers": max(point["hack"].values()) + 2}
    scene["access_points"].append(
        {"id": "round", "successes": 1, "hack": hack, "vulnerabilities": [flaw]}
    )
    return scene | {"rounds": 2 + (len(scene["party"]) == 1)}


def figures(odds):
    tallies = {(each.key, id): n for each in odds.figures for id, n in each.values.items()}
    return {"success": odds.success, "clean": odds.clean} | tallies


@pytest.mark.parametrize(
    ("seed", "build"),
    [*((seed, awkward) for seed in range(12)), *((seed, with_a_way_round) for seed in range(5))],
)
def test_pruning_and_compacting_change_no_odds(seed, build):
    rules = hotsim.load(build(Random(seed)))
    plan = [rules.spell(each) for each in Random(seed).sample(rules.all_commands, 8)]
    for tactics in ("best", "sensible", plan):
        lean, full = (hotsim.odds(each, tactics) for each in (rules, Unpruned(rules.scene)))
        assert (lean.success, lean.clean) == pytest.approx((full.success, full.clean), abs=1e-9)
        if tactics != "best":
            assert figures(lean) == pytest.approx(figures(full), abs=1e-9)


def test_progress_behind_a_lockout_is_dropped():
    def position(*moves):
        t = table(UPLINK, siren={"effect": "lockout"})
        for move in moves:
            t.do(*move)
        t.do("gm set desk failures 2")
        return t.game.rules.compact(t.game.position.state)

    work = ("mara exploit clerk diplomacy", 15), ("ivo hack desk computers", 15)
    assert position(*work) == position(work[1]) == position(("ivo hack desk computers", 5))


@pytest.mark.parametrize("seed", range(4))
def test_forgetting_how_the_party_has_looked_changes_no_odds(seed, monkeypatch):
    scene = office(UPLINK | {"successes": 2}, rounds=3, desk={"vulnerabilities": []})
    scene["party"][seed % 3]["skills"] |= {"perception": 6 + 2 * seed}
    move, forget = Tactics.move, Tactics.forget

    def odds(forget):
        monkeypatch.setattr(Tactics, "forget", forget)
        monkeypatch.setattr(
            Tactics, "move", lambda self, k, clock, m: move(self, k, clock, forget(self, k, m))
        )
        tactics_for.cache_clear()
        return figures(hotsim.odds(scene, exact=True))

    assert odds(lambda self, known, memory: memory) == pytest.approx(odds(forget), abs=1e-9)


def test_scenes_that_differ_only_in_secrets_share_their_tactics_but_not_their_odds():
    scenes = [office(rounds=3, shredder={"failures": count}) for count in (1, 4)]
    one, two = (hotsim.load(each).sensible() for each in scenes)
    assert one is two is not hotsim.load(office(rounds=3, show="dcs")).sensible()
    shared = [hotsim.odds(each, exact=True).success for each in scenes]
    tactics_for.cache_clear()
    assert shared[0] < shared[1] == hotsim.odds(scenes[1], exact=True).success


@pytest.mark.parametrize("job", ["rota", "cutoff"])
def test_best_may_fail_on_purpose_to_draw_dawdling_away_from_the_real_way_in(job):
    either = {"diplomacy": 1, "perception": 40}
    decoy = UPLINK | {"hack": {"arcana": 20}}
    flaws = [{"id": "cable", "checks": {"crafting": 25}, "lowers": 20}]
    scene = office(
        decoy,
        rounds=4,
        desk={"successes": 1, "hack": {"crafting": 30}, "vulnerabilities": flaws},
        siren={"failures": 1, "effect": "wipe", "notice": {}},
        shredder={"notice": {}},
        tusk={"benched": True},
        rota={"checks": either if job == "rota" else {"arcana": 20}},
        cutoff={"failures": 9, "noticed": True, "disable": either if job == "cutoff" else {}},
    )
    rules = hotsim.load(scene)
    lean, full = (hotsim.odds(each, "best").success for each in (rules, Unpruned(rules.scene)))
    assert lean == pytest.approx(full, abs=1e-9)


@pytest.mark.parametrize("runs", [None, 100])
def test_a_party_s_reckoning_is_freed_as_soon_as_it_is_dropped(runs):
    """A forecast takes megabytes, and a worker that is busy seldom collects cycles."""
    with uncollected():
        rules = hotsim.load(office())
        hotsim.odds(rules, runs=runs)
        scouts = rules.sensible().scouts.values()
        forecasts = [
            weakref.ref(each.forecast(frozenset(), None, 0, frozenset(), frozenset()))
            for each in scouts
        ]
        del scouts
        assert forecasts
        assert all(each() for each in forecasts)
        tactics_for.cache_clear()
        assert not any(each() for each in forecasts)
