"""A study of matches that have been played already, as people's are."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cardwright.errors import BadCall, BadFile, CardwrightError
from cardwright.lab.matches.measuring import Notes, bounded, stat_readers
from cardwright.lab.matches.outcome import Outcome, printable
from cardwright.lab.matches.plan import Plan, Variant
from cardwright.lab.results.study import Study
from cardwright.loading.registry import Registry
from cardwright.play.history import apply
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.rules.board.world import play_alike
from cardwright.rules.match import Match


def study_of(registry: Registry, places: Iterable[Path], left_out: list[str]) -> Study:
    """Those that aren't finished, or were played by other rules than today's, are named in `left_out`."""
    study, first = None, Path()
    files = (file for place in places for file in (sorted(place.rglob("*.json")) if place.is_dir() else [place]))
    for file in {file.resolve(): file for file in files}.values():
        session = saves.load(registry, file)
        if not (outcome := _outcome(session, study.played if study else 0)):
            left_out.append(f"{file} {'no longer plays as it did' if session.match.result else 'is not finished'}")
            continue
        if not study:
            study, first = Study(registry, Plan((Variant("as played", session.setup),), 0, recorded=True)), file
        known = study.plan.variants[0].setup
        if replace(session.setup, seed=known.seed, deck=known.deck) != known:
            raise BadCall(
                f"{file} has another game, options, mods or seats than {first}. Report on one folder at a time."
            )
        study.add((outcome,))
    if not study:
        raise BadFile(f"There is no finished match to report on. {''.join(f'{why}. ' for why in left_out[:3])}".strip())
    return study


def _outcome(session: Session, number: int) -> Outcome | None:
    ruleset, setup, entries = session.match.ruleset, session.setup, session.history.entries
    match = Match(ruleset, session.match.options, session.history.opening)
    notes = Notes(match, stat_readers(ruleset, len(setup.seats)))
    try:
        with match.guarded():
            notes.sample()
            for entry in entries:
                if not entry.text.startswith("("):  # as conceding does
                    notes.choose(entry.seat, match.parse(entry.text)[1])
                apply(match, entry)
                notes.sample()
            if not (result := match.result) or not play_alike(match.snapshot(), session.match.snapshot()):
                return None
            told = result.winners, tuple(map(bounded, result.scores)), notes.stats(), notes.uses(result.winners)
    except CardwrightError:
        return None
    moves = tuple(entry.text for entry in entries)
    return Outcome(
        number, setup.seed, setup.seats, "finished", printable(result.summary), moves, *told, *notes.choices()
    )
