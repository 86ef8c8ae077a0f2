"""The matches worth watching, kept as replays."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.errors import BadCall, CardwrightError
from cardwright.lab.matches.outcome import Deal, Outcome
from cardwright.lab.matches.plan import Plan
from cardwright.lab.matches.playout import save_of
from cardwright.loading.registry import Registry
from cardwright.play.saving import saves
from cardwright.system.files import write_atomically

MOST_TROUBLES = 50  # for each variant, of stalls and of errors
_MOST_FLIPS = 2  # for each variant, each way


@dataclass(frozen=True)
class Highlight:
    kind: str  # closest, longest, flipped, stalled or error
    why: str
    variant: int
    outcome: Outcome
    path: Path | None = None


class Highlights:
    """A match that doesn't finish is saved at once; if `picking`, so are the best of the others, on `save_best`."""

    def __init__(self, registry: Registry, plan: Plan, folder: Path, *, picking: bool) -> None:
        self.folder = folder
        self.saved: list[Highlight] = []
        self.complaint = ""  # why a replay could not be written
        self._registry, self._plan = registry, plan
        self._counts = Counter[tuple[int, str]]()
        self._records: dict[str, tuple[tuple[float, int], Highlight]] = {}
        self._flips: list[Highlight] = []
        self._picking = picking

    def add(self, deal: Deal) -> None:
        for variant, outcome in enumerate(deal):
            if not outcome.finished and self._has_room(variant, outcome.ending, MOST_TROUBLES):
                self._save(Highlight(outcome.ending, outcome.note, variant, outcome))
        if not self._picking:
            return
        last, before = len(deal) - 1, deal[0]
        if (after := deal[last]).finished:
            self._consider(after, last)
        flipped = before.finished and after.finished and before.winners != after.winners
        if flipped and self._has_room(last, "gained" if 1 in after.winners else "lost", _MOST_FLIPS):
            why = f"{_verdict(before).capitalize()} before the change, {_verdict(after)} after it."
            self._flips += (Highlight("flipped", why, variant, deal[variant]) for variant in (0, last))

    def save_best(self) -> None:
        troubles, self.saved = self.saved, []
        for highlight in (*self._flips, *(highlight for _, (_, highlight) in sorted(self._records.items()))):
            self._save(highlight)
        self.saved += troubles

    def _has_room(self, variant: int, kind: str, most: int) -> bool:
        self._counts[variant, kind] += 1
        return self._counts[variant, kind] <= most

    def _consider(self, outcome: Outcome, variant: int) -> None:
        length, scores = len(outcome.moves), outcome.scores
        rivals = [("longest", float(length), "The longest match.")]
        if len(scores) == 1 and outcome.winners:
            rivals.append(("closest win", -scores[0], "The win with the lowest score."))
        elif len(scores) == 1:
            rivals.append(("closest loss", scores[0], "The loss with the highest score."))
        elif 0 < len(outcome.winners) < len(scores):
            others = (score for seat, score in enumerate(scores, 1) if seat not in outcome.winners)
            margin = min(math.fabs(scores[outcome.winners[0] - 1] - score) for score in others)
            rivals.append(("closest", -margin, f"The narrowest win, by {margin:g}."))
        for record, merit, why in rivals:
            if record not in self._records or (merit, length) > self._records[record][0]:
                self._records[record] = ((merit, length), Highlight(record.split()[0], why, variant, outcome))

    def _save(self, highlight: Highlight) -> None:
        outcome, count = highlight.outcome, len(self._plan.variants)
        side = (
            "" if count == 1 else f"-after{highlight.variant if count > 2 else ''}" if highlight.variant else "-before"
        )
        path, written = self.folder / f"{highlight.kind}-{outcome.number + 1}{side}.json", False
        try:
            setup = self._plan.setup(outcome.number, highlight.variant)
            if data := save_of(self._registry, setup, outcome.moves) if outcome.finished else outcome.save:
                saves.check_target(path)
                saves.keep_unfinished(path)
                write_atomically(path, data, durable=False)
                written = True
        except BadCall:
            self.complaint = f"{path} is not a replay, so it is left as it is."
        except CardwrightError as error:
            self.complaint = str(error)
        self.saved.append(
            replace(highlight, outcome=outcome._replace(save=b"", uses=()), path=path if written else None)
        )


def _verdict(outcome: Outcome) -> str:
    if len(outcome.bots) == 1:
        return "won" if outcome.winners else "lost"
    return f"won by seat {' and '.join(map(str, outcome.winners))}" if outcome.winners else "won by nobody"
