"""What happens to objectives: they appear, fire, are resolved, and turn out to be fakes."""

from collections.abc import Iterable

from hotsim.core.asides import apart, value_of
from hotsim.core.events import EVERYONE, GM_ONLY, Audience
from hotsim.core.notation import notation
from hotsim.core.play import Play
from hotsim.core.text import listed
from hotsim.rulesets.sf1e.insights import without_insights
from hotsim.rulesets.sf1e.objectives import Effect, Objective
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.personas import become, choose_victim, harmed
from hotsim.rulesets.sf1e.rows import with_item
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import (
    NONE,
    Progress,
    State,
    connected,
    connected_leads,
    hacker_of,
    is_open,
    progress_of,
    with_progress,
)

# Effects can move the DCs this far, which keeps the odds of a repeating one finite.
FURTHEST_SHIFT = 40


def audience(progress: Progress) -> Audience:
    """Who may be told an objective's name."""
    return EVERYONE if progress.seen else GM_ONLY


def phases(play: Play, objective: Objective, dice: str) -> int:
    throw = notation(dice)
    if not throw.terms:
        return throw.constant
    return play.amount("its countdown", objective.label, throw, (), GM_ONLY)


def starting_countdown(scene: Scene, state: State, play: Play, objective: Objective) -> int:
    if not objective.countdown:
        return 0
    present = [each for each in scene.party if connected(scene, state, each.id)]
    return phases(play, objective, objective.countdown) + delay(objective, present)


def delay(objective: Objective, hackers: Iterable[Character]) -> int:
    """What these hackers add to its countdown as it starts."""
    return (
        sum(each.delay_countermeasures for each in hackers)
        if objective.kind == "countermeasure"
        else 0
    )


@apart
def appear(scene: Scene, state: State, play: Play, id: str, fake: bool = False) -> State:
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    if progress.present:
        return make_real(scene, state, id) if progress.fake and not fake else state
    seen = progress.seen or not objective.hidden
    if seen:
        kind = "found-erased" if progress.removed else "appears"
        play.tell(kind, name=objective.label, text=objective.description)
    if progress.removed:
        return with_progress(scene, state, id, present=True, seen=seen)
    state = with_progress(
        scene, state, id,
        present=True, seen=seen, fake=fake, successes=(0,) * len(objective.resolve),
        countdown=starting_countdown(scene, state, play, objective),
    )  # fmt: skip
    for guard in scene.guards[id]:
        state = appear(scene, state, play, guard, fake)
    return state


def fools(objective: Objective, progress: Progress) -> bool:
    """Whether what lies behind it is false."""
    return objective.template == "fake-shell" and not (progress.seen_through or progress.searched)


def make_real(scene: Scene, state: State, id: str) -> State:
    """A true way in reaches what a shell only faked. The players see no change."""
    state = with_progress(scene, state, id, fake=False)
    if not fools(scene.objective[id], progress_of(scene, state, id)):
        for other in scene.brought_by(id):
            if progress_of(scene, state, other).fake:
                state = make_real(scene, state, other)
    return state


def show(scene: Scene, state: State, play: Play, id: str, kind: str) -> State:
    if progress_of(scene, state, id).seen:
        return state
    play.tell(kind, name=scene.objective[id].label, text=scene.objective[id].description)
    return with_progress(scene, state, id, seen=True)


@apart
def search(scene: Scene, state: State, play: Play, id: str) -> State:
    """What assessing by 5 or more turns up: guards, a shell, or the shell that faked this."""
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    if progress.fake:
        for shell in shells_before(scene, state, id):
            state = expose(scene, state, play, shell)
        return state
    before = state
    for guard in scene.guards[id]:
        if is_open(progress_of(scene, state, guard)):
            state = show(scene, state, play, guard, "found")
    if objective.template == "fake-shell" and not progress.searched:
        return expose(scene, state, play, id)
    if state is before:
        play.tell("nothing-hidden")
    return with_progress(scene, state, id, searched=True)


def fakes_behind(scene: Scene, state: State, id: str) -> list[str]:
    found = [id]
    for each in found:
        for other in scene.brought_by(each):
            if other not in found and progress_of(scene, state, other).fake:
                found.append(other)
    return [each for each in found[1:] if each not in scene.guards[id]]


def shells_before(scene: Scene, state: State, id: str) -> list[str]:
    return [
        each.id
        for each, progress in zip(scene.played, state.objectives, strict=True)
        if progress.resolved
        and not progress.fake
        and fools(each, progress)
        and id in fakes_behind(scene, state, each.id)
    ]


def expose(scene: Scene, state: State, play: Play, id: str) -> State:
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    state = show(scene, state, play, id, "revealed")
    play.tell("exposed", name=objective.label)
    if progress.clearing or not (progress.resolved and fools(objective, progress)):
        return with_progress(scene, state, id, searched=True)
    fakes = fakes_behind(scene, state, id)
    seen = [scene.objective[each].label for each in fakes if progress_of(scene, state, each).seen]
    play.tell("fakes-vanish" if seen else "reopens", name=objective.label, fakes=listed(seen))
    objectives = state.objectives
    for each in fakes:
        was = progress_of(scene, state, each)
        objectives = with_item(
            objectives, scene.place[each], Progress(removed=was.removed, fired=was.fired)
        )
    insights = without_insights(state.insights, *fakes)
    return with_progress(
        scene, state._replace(objectives=objectives, insights=insights), id,
        searched=True, resolved=False, successes=(0,) * len(objective.resolve),
    )  # fmt: skip


def stop(scene: Scene, state: State, id: str, **changes: bool) -> State:
    """Take an objective out of play, with all that was being counted for it."""
    state = with_progress(
        scene, state, id, successes=(), countdown=0, failures=0, erasing=0, useless=NONE, **changes
    )
    return state._replace(insights=without_insights(state.insights, id))


@apart
def resolved(scene: Scene, state: State, play: Play, id: str, who: str | None) -> State:
    """The last success is in. Whatever still guards it goes off first."""
    for guard in scene.guards[id]:
        if is_open(progress_of(scene, state, guard)):
            state = trigger(scene, state, play, guard)
            state = apply(scene, state, play, guard, scene.objective[guard].fired_effect, who)
            state = stop(scene, state, guard, removed=True)
    progress = progress_of(scene, state, id)
    if progress.removed:
        return state
    play.tell("resolved", audience(progress), name=scene.objective[id].label)
    if progress.erasing:
        play.tell("wipe-stops")
    waits = scene.order == "summary"
    state = stop(scene, state, id, resolved=True, assessed=True, clearing=waits)
    return state if waits else clear(scene, state, play, id, who)


def clear(scene: Scene, state: State, play: Play, id: str, who: str | None) -> State:
    """A resolved objective's Success entry."""
    objective, progress = scene.objective[id], progress_of(scene, state, id)
    if objective.template == "root-access":
        play.tell("root")
    if progress.fake:
        play.tell("worthless", GM_ONLY)
    state = apply(scene, state, play, id, objective.success, who, benefits=not progress.fake)
    fooled = fools(objective, progress)
    if fooled:
        play.tell("fooled", GM_ONLY, name=objective.label)
    for link in objective.links:
        state = appear(scene, state, play, link, progress.fake or fooled)
    return state


def trigger(scene: Scene, state: State, play: Play, id: str) -> State:
    progress = progress_of(scene, state, id)
    if not progress.seen:
        state = show(scene, state, play, id, "shows-itself")
    play.tell("fires", name=scene.objective[id].label)
    if not progress.fired:
        play.tally("fires", id)
        state = with_progress(scene, state, id, fired=True)
    return state._replace(alerted=True)


def apply(
    scene: Scene,
    state: State,
    play: Play,
    id: str,
    effect: Effect,
    victim: str | None,
    *,
    benefits: bool = True,
) -> State:
    """An effect of objective `id`. A fake's Success entry is read out, but has no `benefits`."""
    objective = scene.objective[id]
    if effect.text:
        play.tell("text", text=effect.text)
    if effect.hits:
        if effect.everyone:
            victims = connected_leads(scene, state)
        else:
            who = victim or choose_victim(scene, state, play, objective.label)
            victims = [scene.character[who].lead or who] if who else []
        for who in victims:
            state = hit(scene, state, play, objective, effect, who)
    if effect.dcs:
        play.tell("easier" if effect.dcs < 0 else "harder")
        if benefits or effect.dcs > 0:
            shift = max(-FURTHEST_SHIFT, min(FURTHEST_SHIFT, value_of(state.shift) + effect.dcs))
            state = state._replace(shift=shift)
    if benefits and effect.remove:
        state = remove(scene, state, play, effect.remove)
    if effect.spawn:
        for copy in scene.copies[effect.spawn][: effect.up_to]:
            if not progress_of(scene, state, copy).present:
                state = appear(scene, state, play, copy, progress_of(scene, state, id).fake)
                break
    return state._replace(lost_to=objective.label) if effect.lose else state


def hit(
    scene: Scene, state: State, play: Play, objective: Objective, effect: Effect, who: str
) -> State:
    to = audience(progress_of(scene, state, objective.id))
    play.tell("aims", to, name=objective.label, who=scene.character[who].label)
    after = play.merged(
        harmed, scene.character[who], hacker_of(scene, state, who),
        effect.damage, effect.save, scene.dc_of[objective.id], effect.eject,
    )  # fmt: skip
    return become(scene, state, play, who, after)


def remove(scene: Scene, state: State, play: Play, ids: tuple[str, ...]) -> State:
    for id in (copy for each in ids for copy in scene.copies.get(each, (each,))):
        progress = progress_of(scene, state, id)
        if not progress.removed:
            play.tell("removed", audience(progress), name=scene.objective[id].label)
            state = stop(scene, state, id, removed=True)
    return state


def count_failure(scene: Scene, state: State, play: Play) -> State:
    """Every wipe that is present and unresolved counts a failed check to resolve."""
    for id in scene.wipes:
        progress, wipe = progress_of(scene, state, id), scene.objective[id]
        if is_open(progress) and progress.failures < wipe.failures:
            state = with_progress(scene, state, id, failures=progress.failures + 1)
            play.tell("wipe-counts", GM_ONLY, name=wipe.label, count=progress.failures + 1)
            if progress.failures + 1 == wipe.failures:
                state = begin_wipe(scene, state, play, id)
    return state


def begin_wipe(scene: Scene, state: State, play: Play, id: str) -> State:
    state = trigger(scene, state, play, id)
    if play.telling:
        seen = [each for each in scene.wipes[id] if progress_of(scene, state, each).seen]
        names = listed(scene.objective[each].label for each in seen)
        play.tell("erasing", names=names or "something deeper in the system")
    # The end of this phase, and the end of the next.
    return with_progress(scene, state, id, erasing=2, failures=scene.objective[id].failures)
