"""Words that content files may use, and that plugins define."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from cardwright.errors import suggest

F = TypeVar("F", bound=Callable[..., Any])


class Vocabulary(Generic[F]):
    """One kind of word, such as "target". A row's field typed `Annotated[str, TARGETS]` must hold a defined one."""

    def __init__(self, noun: str) -> None:
        self.__name__ = noun

    def __call__(self, match: Any, word: str) -> F:
        """What `word` means in this match's rules."""
        try:
            return match.ruleset.meanings[self][word]  # type: ignore[no-any-return]
        except KeyError:
            known = match.ruleset.words(self)
            raise LookupError(f"There is no {self.__name__} '{word}'. {suggest(word, known)}") from None


@dataclass(frozen=True)
class RowOf:
    """A row's field typed `Annotated[str, RowOf("statuses")]` must hold the id of a row of that content table."""

    table: str


class FileMark:
    """What tells an `Asset` from other text."""


Asset = Annotated[str, FileMark()]
"""The type of a row's field that names a file, by its path in the plugin or as `res://PLUGIN/folder/file`."""
