"""The kinds of word that rows may hold. `words` says what a meaning of each kind is."""

from typing import Any

from cardwright.rules.wiring.vocabulary import Vocabulary

TARGETS, BEHAVIOURS, CONDITIONS, GUARDS, MOMENTS = map(
    Vocabulary[Any], ("target", "behaviour", "condition", "guard", "moment")
)
