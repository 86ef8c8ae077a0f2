"""Pictures that stand for words."""

from cardwright.kit import SUIT_NAMES

_SUITS = {name: suit for suit, name in SUIT_NAMES.items()}


def pip_of(word: object) -> str:
    """The picture of the suit that `word` names, if it names one."""
    return f"res://cardwright/assets/suits/{_SUITS[word]}.svg" if word in _SUITS else ""
