"""Building, tuning and printing a `vrnet-pool` scene."""

from collections.abc import Iterator, Sequence
from math import ceil
from random import Random

from hotsim.core.dice import sum_of
from hotsim.core.fiction import Fiction
from hotsim.core.prep import Block, Data, Draft, Knob, Length
from hotsim.core.text import title
from hotsim.rulesets.vrnet import prep
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.pool.actions import HARDER
from hotsim.rulesets.vrnet.pool.scene import FOOTPRINTS, HIGH_ALERT, Asset, Database, File, Host
from hotsim.rulesets.vrnet.pool.tactics import A_HARD_DIE, AN_EASY_DIE, Tactics, briefed
from hotsim.rulesets.vrnet.prep import block, dc_knob, knob
from hotsim.rulesets.vrnet.sheet import Character
from hotsim.rulesets.vrnet.tables import TIERS

# Tasks beyond getting in, searching and copying.
EXTRAS: dict[Length, tuple[int, int]] = {"short": (0, 1), "medium": (1, 2), "long": (2, 3)}

# The party's forecast is cautious: with this share of it, it finishes about three times in five.
TIGHT = 0.95
# Moving terabytes takes no roll, so many of them would be dull to play.
FEW_TERABYTES = 4


def _fill_the_time(
    scene: Data, tasks: list[Data], party: Sequence[Character], team: Sequence[Avatar]
) -> None:
    """Set the round limit. It is coarse, so the DCs and then the terabytes take up the slack."""

    def tactics() -> Tactics:
        return briefed(Host.model_validate({"ruleset": "vrnet-pool", "party": party} | scene))

    first, store = tactics(), tasks[0]
    # One with no dice can only move terabytes, and none is ready in the first pass.
    fewest = 1 + any(sum_of(each.skill) < 1 and each.passes == 1 for each in team)
    scene["rounds"] = max(fewest, min(1000, ceil(TIGHT * first.quickest / first.pace)))
    # Those with few dice are left out of the pace, but anyone can move a terabyte.
    helpers = (sum(each.pace for each in team) - first.pace) // 3
    time = scene["rounds"] * (first.pace + helpers)
    usual = TIERS[scene["tier"]].dc
    while (slack := time - tactics().quickest) >= FEW_TERABYTES and scene["dc"] < usual:
        for each in (scene, *tasks):
            each["dc"] += 1
    store["terabytes"] = max(1, min(1000, 1 + round(slack)))


class HostPrep(prep.AvatarPrep[Host]):
    new_scene = {"name": "New run", "tier": "orange", "rounds": 2, "goal": ["copy"]}
    templates = {
        **prep.TEMPLATES,
        "databases": {"Records": {"id": "records", "terabytes": 2}},
        "files": {
            "File to take or erase": {"id": "dossier"},
            "File to plant": {"id": "forgery", "brought": True},
        },
        "devices": {"Cameras": {"id": "cameras"}, "Door locks": {"id": "locks"}},
    }

    def generate(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> Draft:
        tier = prep.tier_for(party, random)
        team = prep.runners(party, tier)
        dice = max(1, *(sum_of(each.skill) for each in team))
        # A task should take a roll or two, whatever the size of the pools.
        dc = max(1, min(TIERS[tier].dc, round(dice * A_HARD_DIE * random.uniform(1.3, 2))))

        def near() -> int:
            return max(1, dc + random.randint(-2, 2))

        store: Data = fiction.prize | {"dc": near(), "data": fiction.success}
        scene: Data = {
            "name": fiction.name,
            "description": fiction.description,
            "tier": tier,
            "rounds": 1,
            "dc": dc,
            "entry_dc": near(),
            "control_node": random.random() < 0.6,
            "show": ["dcs"],
            "databases": [store],
        }
        goal, tasks = [f"copy {store['id']}"], [store]
        for verb in random.sample(("disable", "upload", "erase"), random.randint(*EXTRAS[length])):
            things: dict[str, Data] = {
                "disable": fiction.device,
                "upload": fiction.take("slips") | {"brought": True},
                "erase": fiction.take("alarms"),
            }
            thing = things[verb] | {"dc": near()}
            scene.setdefault("devices" if verb == "disable" else "files", []).append(thing)
            goal.append(f"{verb} {thing['id']}")
            tasks.append(thing)
        # Each of those with too few dice for the main work gets an easy device of their own.
        for few in (n for each in team if 0 < 2 * (n := sum_of(each.skill)) < dice):
            errand: Data = fiction.take("locks") | {"dc": max(1, round(few * AN_EASY_DIE))}
            scene.setdefault("devices", []).append(errand)
            goal.append(f"disable {errand['id']}")
        if any("search" in each.levels for each in team):
            scene["search_dice"] = True
        scene["goal"] = goal
        _fill_the_time(scene, tasks, party, team)
        if random.randint(1, 100) <= TIERS[tier].white:
            # In a single round, high alert may come after the only turn of ICE with one pass.
            passes = 2 if scene["rounds"] == 1 else 1
            guard = prep.ice_for(team, tier, fiction, random)
            scene["ice"] = [guard | {"hidden": True, "passes": passes}]
        return Draft(scene)

    def knobs(self, scene: Host) -> Iterator[Knob]:
        needed = {mark[1] for mark in scene.goals if mark[0] in scene.targets}
        copied = {mark[1] for mark in scene.goals if mark[0] == "copy"}
        needed |= set(map(scene.source, copied))
        on_system = any(mark[0] in ("admin", "crash", FOOTPRINTS) for mark in scene.goals)
        if on_system or any(scene.asset[id].dc is None for id in needed):
            yield dc_knob(("dc",), "System DC", scene.base_dc("", ""))
        yield dc_knob(("entry_dc",), "DC to get in", scene.base_dc("break-in", ""))
        if "database" in copied and not scene.databases:
            yield knob(
                ("terabytes",), "Terabytes", scene.terabytes, 1, min(1000, scene.terabytes + 20)
            )
        for key in ("databases", "files", "devices"):
            for place, asset in enumerate(getattr(scene, key)):
                name = scene.called(asset)
                if asset.id in needed:
                    yield dc_knob((key, place, "dc"), f"{name}: DC", scene.base_dc("", asset.id))
                if asset.id in copied and key == "databases":
                    size = scene.size(asset.id)
                    at = (key, place, "terabytes")
                    yield knob(at, f"{name}: terabytes", size, 1, min(1000, size + 20))
        pace = sum(scene.avatar[who].pace for who in scene.team)
        roused = not scene.rounds or scene.rounds * pace > HIGH_ALERT
        yield from self.shared_knobs(scene, roused=roused)

    def stat_blocks(self, scene: Host) -> Sequence[Block]:
        verbs = ("break-in", "sleaze", *["admin"] * scene.control_node, "crash")
        dcs = [f"{verb} {scene.base_dc(verb, '') + HARDER.get(verb, 0)}" for verb in verbs]
        heading = self.heading(
            scene,
            ("DCs", f"{', '.join(dcs)}, erase footprints {scene.base_dc('', '')}"),
            ("Changes", f"-5 with admin access; +10 from alert {HIGH_ALERT}"),
            ("Control node", "" if scene.control_node else "none"),
            ("Search program", "adds its power in dice" * scene.search_dice),
            ("Successes", "from a single roll" if scene.single_roll else "add up over actions"),
        )
        assets = (self._asset(scene, each) for each in scene.asset.values())
        return [heading, *assets, *self.foe_blocks(scene)]

    def _asset(self, scene: Host, asset: Asset) -> Block:
        verbs = [title(verb) for verb, ids in scene.targets.items() if asset.id in ids]
        stored = isinstance(asset, File) and asset.id in scene.targets["copy"]
        return block(
            asset.heading,
            "hidden " * asset.hidden + asset.kind * (asset.kind != asset.id),
            ("", asset.description),
            (", ".join(verbs), f"DC {scene.base_dc('', asset.id)}"),
            ("Size", f"{scene.size(asset.id)} TB" if isinstance(asset, Database) else ""),
            ("Kept in", scene.names[scene.source(asset.id)] if stored else ""),
            ("Data", asset.data if isinstance(asset, Database | File) else ""),
            ("Notes", asset.notes),
        )
