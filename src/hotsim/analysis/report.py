"""The odds as a user reads them."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from hotsim.analysis.totals import IDLE, Totals, margin
from hotsim.core.ruleset import Measure, Rules
from hotsim.core.text import percent

# Rounds are listed until less than this is undecided, and the last one listed takes the rest.
TAIL = 0.002
UNSEEN = 1e-12
BARS = 10
TACTICS = {
    "sensible": "for a party that plays sensibly and knows no secrets",
    "plan": "for a party that follows the plan",
    "best": "for best play. That knows every secret, so it is an upper bound",
}


@dataclass(frozen=True)
class Round:
    """The chance that the scene is won, and lost, in this round. The last includes all later."""

    round: int
    won: float
    lost: float


@dataclass(frozen=True)
class Figure:
    """A chance or an average for each of some things, by id."""

    key: str
    title: str
    chance: bool
    per_character: bool
    names: dict[str, str]
    values: dict[str, float]

    def rows(self) -> list[tuple[str, float]]:
        return [(name, self.values[id]) for id, name in self.names.items()]

    def shown(self, id: str) -> str:
        return percent(self.values[id]) if self.chance else f"{self.values[id]:.2f}"


class Span(NamedTuple):
    """One bar of the chart of rounds."""

    label: str
    won: float
    lost: float

    @property
    def decided(self) -> float:
        return self.won + self.lost


@dataclass(frozen=True)
class Odds:
    """`margin` is the 95% margin of `success` and of `clean`, whichever is wider."""

    success: float
    clean: float
    method: Literal["exact", "sampled"]
    margin: float
    runs: int | None
    tactics: str
    mean_rounds: float
    rounds: list[Round]
    rounds_go_on: bool
    losses: dict[str, float]
    figures: list[Figure]

    @property
    def basis(self) -> str:
        """How the party plays and how sure the figures are, as a sentence."""
        how = (
            f"Sampled from {self.runs:,} plays, to within {self.margin * 100:.1f} points"
            if self.runs
            else "Exact"
        )
        return f"{how}, {TACTICS[self.tactics]}."

    def spans(self) -> list[Span]:
        """Rounds are grouped, so that the chart stays small."""
        step = -(-len(self.rounds) // BARS)
        spans = []
        for start in range(0, len(self.rounds), step):
            group = self.rounds[start : start + step]
            first, last = group[0].round, group[-1].round
            label = f"{first}-{last}" if last > first else str(first)
            if self.rounds_go_on and group[-1] is self.rounds[-1]:
                label = f"{first}+"
            spans.append(Span(label, sum(r.won for r in group), sum(r.lost for r in group)))
        return spans

    def shares(self) -> list[Figure]:
        """The figures about characters, less those that are 0 for everyone."""
        return [
            figure
            for figure in self.figures
            if figure.per_character and any(value > UNSEEN for value in figure.values.values())
        ]

    def remarks(self) -> list[str]:
        """Who will be bored: no figure has them adding much."""
        *helping, idle = (figure for figure in self.figures if figure.per_character)
        shares = {name: sum(each.values[id] for each in helping) for id, name in idle.names.items()}
        return [
            f"{name} has {'little' if share else 'nothing'} to do in this scene."
            for name, share in shares.items()
            if share < min(0.1, max(shares.values()) / 10)
        ]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def report(
    rules: Rules,
    totals: Totals,
    tactics: str,
    first_round: int,
    headline: tuple[float, float] | None = None,
) -> Odds:
    success, clean = headline or (totals.success, totals.clean)
    endings = sorted((key, chance) for key, chance in totals.endings.items() if chance > UNSEEN)
    losses: dict[str, float] = defaultdict(float)
    by_round: list[list[float]] = []
    undecided, go_on = 1.0, False
    for (round, outcome), chance in endings:
        if undecided >= TAIL:
            by_round += [[0.0, 0.0] for _ in range(len(by_round), round + 1)]
        go_on = round >= len(by_round)
        by_round[-1][not outcome.won] += chance
        undecided -= chance
        if not outcome.won:
            losses[outcome.reason] += chance
    return Odds(
        success,
        clean,
        "sampled" if totals.runs else "exact",
        min(totals.margin, max(margin(success, totals.runs), margin(clean, totals.runs))),
        totals.runs or None,
        tactics,
        totals.rounds,
        [Round(first_round + place, *chances) for place, chances in enumerate(by_round)],
        go_on,
        dict(sorted(losses.items(), key=lambda loss: -loss[1])),
        _figures(rules, totals),
    )


def _figures(rules: Rules, totals: Totals) -> list[Figure]:
    party = {character.id: character.label for character in rules.scene.active}
    return [
        Figure(
            measure.key,
            measure.title,
            measure.chance,
            measure.subjects.keys() == party.keys(),
            dict(measure.subjects),
            {id: totals.tallies.get((measure.key, id), 0.0) for id in measure.subjects},
        )
        for measure in (*rules.measures(), Measure(IDLE, "Idle turns", party))
        if measure.subjects or measure.key == IDLE
    ]
