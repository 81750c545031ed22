"""A whole scene for a party: drafted by its ruleset, then tuned to the target."""

from random import Random
from typing import get_args

from hotsim.analysis.budget import Progress
from hotsim.core.errors import HotsimError
from hotsim.core.fiction import Fiction
from hotsim.core.fields import key_of
from hotsim.core.prep import Data, Draft, Length
from hotsim.core.registry import ruleset
from hotsim.core.scene import FORMAT, RESERVED
from hotsim.core.text import fold, quoted, suggest
from hotsim.formats.document import Document, get
from hotsim.formats.scenes import load, load_party
from hotsim.prep.dials import Tuned
from hotsim.prep.fitting import fit

LENGTHS: tuple[Length, ...] = get_args(Length)
DRAFTS = 4


def generate(
    name: str,
    party: Document,
    target: float,
    seed: int,
    theme: str | None,
    length: str,
    progress: Progress | None,
) -> Tuned:
    """The scene's `party` is the one given, key for key. Only a character's `start` may differ."""
    name, prep = fold(name), ruleset(name).prep()
    chosen = next((each for each in LENGTHS if each == fold(length)), None)
    if chosen is None:
        raise HotsimError(f"There is no length {quoted(length)}. {suggest(length, LENGTHS)}")
    characters = load_party(party, name).party
    ids = [character.id for character in characters]
    playing = [character for character in characters if not character.benched]
    if not playing:
        raise HotsimError("Everyone in this party is benched. Bring someone back first.")
    random, results = Random(f"{name} {seed}"), []
    for _ in range(DRAFTS):
        draft = prep.generate(playing, Fiction(theme, random, [*ids, *RESERVED]), chosen, random)
        given = get(party.typed(), "party")
        sheets = [_starting(sheet, id, draft) for id, sheet in zip(ids, given, strict=True)]
        scene = {"format": FORMAT, "ruleset": name} | draft.scene | {"party": sheets}
        tuned = fit(load(Document(scene, party.file)), target, random, progress)
        results.append(tuned._replace(scene=_in_order(scene, tuned.scene) | {"party": sheets}))
        if _faults(tuned)[:2] == (False, 0):
            break
    return min(results, key=_faults)


def _faults(tuned: Tuned) -> tuple[bool, int, float]:
    """Missing the target is worse than leaving the book's guidelines."""
    miss = abs(tuned.success - tuned.target)
    return miss > 0.025, len(list(load(tuned.scene).advice())), miss


def _starting(sheet: Data, id: str, draft: Draft) -> Data:
    """A `start` from another scene names a place that this one lacks."""
    others = {key: value for key, value in sheet.items() if key_of(key) != "start"}
    return others | ({"start": start} if (start := draft.starts.get(id)) else {})


def _in_order(draft: Data, tuned: Data) -> Data:
    return {key: tuned[key] for key in (*draft, *tuned) if key in tuned}
