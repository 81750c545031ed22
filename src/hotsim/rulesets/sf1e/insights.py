"""The +1 to resolve an objective that a hacker gets from assessing it."""

from hotsim.core.asides import changes, reads
from hotsim.core.states import interned
from hotsim.rulesets.sf1e.tables import ASSESS_LASTS

# The assessor, the objective, and the phases left.
Insights = frozenset[tuple[str, str, int]]


@reads
def has_insight(insights: Insights, who: str, id: str) -> bool:
    return any(each[:2] == (who, id) for each in insights)


@changes
def with_insight(insights: Insights, who: str, id: str) -> Insights:
    others = [each for each in insights if each[:2] != (who, id)]
    return interned(frozenset([*others, (who, id, ASSESS_LASTS)]))


@changes
def without_insights(insights: Insights, *ids: str) -> Insights:
    return interned(frozenset(each for each in insights if each[1] not in ids))


@changes
def a_phase_later(insights: Insights) -> Insights:
    return interned(frozenset((who, id, left - 1) for who, id, left in insights if left > 1))
