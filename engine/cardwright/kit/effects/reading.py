"""Effects and triggers written as words, for a spreadsheet's cell: `damage 3 to enemy creature; draw 1`.

Each becomes the table that TOML would hold, and is then checked like one.
"""

import re
from typing import Any

from cardwright.errors import as_id, suggest
from cardwright.kit.effects.vocabularies import BEHAVIOURS, CONDITIONS, MOMENTS, TARGETS
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.vocabulary import Vocabulary

Table = dict[str, Any]
_FILLERS = frozenset("a an the to on of from for deal your".split())  # noqa: SIM905
_NUMBER = re.compile(r"\+?(\d{1,9})(?:[-–](\d{1,9}))?")
_LONGEST_WORD = 6  # parts, as in "all enemy creatures"


def read_effects(text: str, ruleset: Ruleset) -> list[Table]:
    return [_effect(clause, ruleset) for clause in _clauses(text)]


def read_triggers(text: str, ruleset: Ruleset) -> list[Table]:
    """A clause with a colon starts a trigger, and those after it are more of its effects."""
    triggers: list[Table] = []
    for clause in filter(str.strip, re.split(r"[;\n]|\.\s", text)):
        head, colon, effect = clause.strip().rpartition(":")
        if colon:
            triggers.append(_trigger(head.replace(",", " "), ruleset))
        elif not triggers:
            raise ValueError(f"'{effect}' doesn't say when it happens. Write it like 'on death: {effect}'.")
        triggers[-1]["effects"] += read_effects(effect, ruleset)
    if not all(trigger["effects"] for trigger in triggers):
        raise ValueError("A trigger does nothing. Write its effects after the colon.")
    return triggers


def read_condition(text: str, ruleset: Ruleset) -> Table:
    words = _words(text)
    subject = words.pop(0) if words and words[0] in ("self", "target", "enemy") else "self"
    test = _needed(words, CONDITIONS, ruleset, text)
    return {"test": test, "of": subject, **_amounts(words, text), **_thing(words, CONDITIONS, test, ruleset, text)}


def _clauses(text: str) -> list[str]:
    return [clause.strip() for clause in re.split(r"[;\n]|[.,](?:\s|$)", text) if clause.strip()]


def _words(text: str) -> list[str]:
    parts = text.split()
    return [word for part in parts for word in ([part] if _NUMBER.fullmatch(part) else as_id(part).split("_"))]


def _sections(text: str, *markers: str) -> tuple[str, dict[str, str]]:
    """The text before any marker, and the text that each marker leads."""
    head, *rest = re.split(rf"(?i)(?<!\S)({'|'.join(markers)})(?!\S)", text)
    if len({*map(str.casefold, rest[::2])}) < len(rest[::2]):
        raise ValueError(f"'{text}' has one of {', '.join(markers)} twice. Put a semicolon between effects.")
    return head, dict(zip(map(str.casefold, rest[::2]), rest[1::2], strict=True))


def _effect(text: str, ruleset: Ruleset) -> Table:
    head, parts = _sections(text, "with", "if", "else", "per stack")
    words = _words(head)
    behaviour = _needed(words, BEHAVIOURS, ruleset, text)
    effect: Table = {"behaviour": behaviour, **_amounts(words, text)}
    if "per stack" in parts:
        effect["per_stack"] = True
        words += _words(parts["per stack"])
    needs = getattr(ruleset.words(BEHAVIOURS)[behaviour], "needs", "")
    first = [word for word in words if needs and word not in _FILLERS]
    # A name comes before its target, and may have a target's word in it: `summon hero_statue`.
    start = words.index(first[0]) + 1 if first else 0
    rest = words[start:]
    if target := _taken(rest, TARGETS, ruleset, last=True):
        effect["target"] = target
    effect |= _thing([*words[:start], *rest], BEHAVIOURS, behaviour, ruleset, text)
    if "with" in parts:
        effect["where"] = read_condition(parts["with"], ruleset) | {"of": "target"}
    if "if" in parts:
        effect["when"] = read_condition(parts["if"], ruleset)
    if "else" in parts:
        effect["otherwise"] = _number(parts["else"], text)
    return effect


def _trigger(text: str, ruleset: Ruleset) -> Table:
    times = re.search(r"(?i)\b(?:(\d{1,9}) times|once)\b", text)
    head, parts = _sections(text.replace(times[0], "") if times else text, "every", "until", "if")
    trigger: Table = {"on": _moment(head, ruleset, text), "effects": []}
    if times:
        trigger["times"] = int(times[1] or 1)
    if "every" in parts:
        trigger["every"] = _number(parts["every"], text)
    if "until" in parts:
        words = _words(parts["until"])
        trigger["lasting"] = _amounts(words, text).get("amount", 1)
        trigger["until"] = _moment(" ".join(words), ruleset, text)
    if "if" in parts:
        trigger["when"] = read_condition(parts["if"], ruleset)
    return trigger


def _moment(text: str, ruleset: Ruleset, whole: str) -> str:
    moment = _needed(words := _words(text), MOMENTS, ruleset, whole)
    if left := [word for word in words if word not in (*_FILLERS, "at", "when")]:
        raise ValueError(f"In '{whole}', '{' '.join(left)}' means nothing. Leave it out.")
    return moment


def _taken(words: list[str], vocabulary: Vocabulary[Any], ruleset: Ruleset, *, last: bool = False) -> str:
    """Take a word of the vocabulary out of `words`: the longest at the first place that has one, or at their end."""
    known = ruleset.words(vocabulary)
    for start in range(max(0, len(words) - _LONGEST_WORD) if last else 0, len(words)):
        for end in (len(words),) if last else range(min(len(words), start + _LONGEST_WORD), start, -1):
            if (word := "_".join(words[start:end])) in known:
                del words[start:end]
                return word
    return ""


def _needed(words: list[str], vocabulary: Vocabulary[Any], ruleset: Ruleset, text: str) -> str:
    if word := _taken(words, vocabulary, ruleset):
        return word
    guess = "_".join(word for word in words if word not in _FILLERS and not _NUMBER.fullmatch(word))
    known = ruleset.words(vocabulary)
    hunch = next((h for part in (guess, *guess.split("_")) if (h := suggest(part, known)).startswith("Did")), "")
    raise ValueError(f"'{text.strip()}' has no {vocabulary.__name__}. {hunch or suggest('', known, most=len(known))}")


def _amounts(words: list[str], text: str) -> Table:
    """Take the first number, or range, out of `words`."""
    found = next(filter(None, map(_NUMBER.fullmatch, words)), None)
    if found is None:
        return {}
    words.remove(found[0])
    return {"amount": int(found[1])} | ({"up_to": int(found[2])} if found[2] else {})


def _number(part: str, text: str) -> int:
    if not (found := _NUMBER.fullmatch(part.strip())) or found[2]:
        raise ValueError(f"In '{text}', '{part.strip()}' must be a whole number.")
    return int(found[1])


def _thing(words: list[str], vocabulary: Vocabulary[Any], word: str, ruleset: Ruleset, text: str) -> Table:
    """What is left names the status, the resource or the card that the word needs."""
    while words and words[0] in _FILLERS:
        del words[0]
    while words and words[-1] in _FILLERS:
        del words[-1]
    name, needs = "_".join(words), getattr(ruleset.words(vocabulary)[word], "needs", "")
    if needs and name:
        return {needs: name}
    if name and name not in ("card", "cards", "hp", "health"):
        raise ValueError(
            f"In '{text.strip()}', '{' '.join(words)}' is no target. {suggest(name, ruleset.words(TARGETS))}"
        )
    return {}
