"""Changing some keys of a TOML text, and no other character of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError

from cardwright.errors import BadFile

Keys = tuple[str, ...]
_KEY = re.compile(r"""(?:[\w \t.-]|"(?:[^"\\]|\\.)*"|'[^']*')+""")


class _Statement(NamedTuple):
    """A header, or a key with its value; or, with no `keys`, a comment or an empty line."""

    text: str
    keys: Keys = ()  # from the top of the file
    table: Keys = ()
    is_header: bool = False


def spelt(value: object) -> str:
    """A value as TOML has it, on one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{dotted([key])} = {spelt(item)}' for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spelt, value))}]"
    return tomlkit.item(value).as_string()


def dotted(keys: Sequence[str]) -> str:
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else spelt(key) for key in keys)


def value_at(data: Any, keys: Sequence[str]) -> Any:
    """None if there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


class TomlText:
    """tomlkit changes a value within its statement. Whole statements are moved here, to keep comments by them."""

    def __init__(self, text: str) -> None:
        self._ends_line = text.endswith("\n") or not text
        self._statements = list(_split(text if self._ends_line else f"{text}\n"))

    def __str__(self) -> str:
        text = "".join(statement.text for statement in self._statements)
        return text if self._ends_line else text.removesuffix("\n")

    @property
    def data(self) -> dict[str, Any]:
        return tomli.loads(str(self))

    @property
    def tables(self) -> list[Keys]:
        return [statement.keys for statement in self._statements if statement.is_header]

    def set(self, keys: Keys, value: object, headed: int = 0) -> None:
        """A missing table of the first `headed` keys is given a header, at the end."""
        for index, held in enumerate(self._statements):
            if held.keys and not held.is_header and held.keys == keys[: len(held.keys)]:
                self._within(index, keys, lambda table, key: table.__setitem__(key, tomlkit.value(spelt(value))))
                return
        self.remove(keys)
        table = max((table for table in self.tables if table == keys[: len(table)]), key=len, default=())
        if len(table) < headed and not any(s.keys[:headed] == keys[:headed] for s in self._values_of(table)):
            self.add_table(table := keys[:headed])
        line = _Statement(f"{dotted(keys[len(table) :])} = {spelt(value)}\n", keys, table)
        self._statements.insert(self._end_of(table), line)

    def remove(self, keys: Keys) -> None:
        """A key, or a table with all that is in it."""
        self.take_tables(lambda table: table[: len(keys)] == keys)
        self._statements = [held for held in self._statements if held.keys[: len(keys)] != keys]
        for index, held in enumerate(self._statements):
            if held.keys and not held.is_header and held.keys == keys[: len(held.keys)]:
                inner = value_at(tomli.loads(held.text), held.keys[len(held.table) :])
                if value_at(inner, keys[len(held.keys) :]) is not None:
                    while len(keys) > len(held.keys) and len(value_at(inner, keys[len(held.keys) : -1])) == 1:
                        keys = keys[:-1]  # no empty table is left behind
                    if keys == held.keys:
                        del self._statements[index]
                    else:
                        self._within(index, keys, lambda table, key: table.__delitem__(key))
                return

    def drop_if_empty(self, table: Keys) -> None:
        if not self._values_of(table):
            self.take_tables(table.__eq__)

    def add_table(self, keys: Keys) -> None:
        self.put_tables([_Statement(f"[{dotted(keys)}]\n", keys, keys, is_header=True)])

    def rename_tables(self, renamed: Callable[[Keys], Keys]) -> None:
        for index, held in enumerate(self._statements):
            if held.keys and (new := renamed(held.table)) != held.table:
                text = _KEY.sub(lambda _: dotted(new), held.text.lstrip(), count=1) if held.is_header else held.text
                self._statements[index] = held._replace(text=text, keys=new + held.keys[len(held.table) :], table=new)

    def take_tables(self, wanted: Callable[[Keys], bool]) -> list[_Statement]:
        """Cut them out, each with the comments just above it."""
        taken: list[_Statement] = []
        for table in filter(wanted, self.tables):
            start, end = self._start_of(table), self._end_of(table, only_first=True)
            taken += [_Statement("\n")] * bool(taken) + self._statements[start:end]
            del self._statements[start - self._is_blank(start - 1) : end]
        return taken

    def put_tables(self, statements: list[_Statement], before: Keys = ()) -> None:
        """At the end, unless `before` names a table."""
        if before:
            self._statements[self._start_of(before) : 0] = [*statements, _Statement("\n")]
        elif statements:
            gap = bool(self._statements) and not self._is_blank(len(self._statements) - 1)
            self._statements += [_Statement("\n")] * gap + statements

    def _values_of(self, table: Keys) -> list[_Statement]:
        return [held for held in self._statements if held.keys and not held.is_header and held.table == table]

    def _is_blank(self, index: int) -> bool:
        return index >= 0 and not self._statements[index].text.strip()

    def _start_of(self, table: Keys) -> int:
        header = start = next(n for n, held in enumerate(self._statements) if held.is_header and held.keys == table)
        while start and self._statements[start - 1].text.lstrip().startswith("#"):
            start -= 1
        return start or header  # the comment that opens a file is about all of it

    def _end_of(self, table: Keys, *, only_first: bool = False) -> int:
        """The tables of an array, `[[step]]`, share a name."""
        ends = [n + 1 for n, held in enumerate(self._statements) if held.keys and held.table == table]
        if only_first:
            ends[1:] = [*takewhile(lambda end: not self._statements[end - 1].is_header, ends[1:])]
        return ends[-1] if ends else self._start_of(self.tables[0]) if self.tables else len(self._statements)

    def _within(self, index: int, keys: Keys, change: Callable[[Any, str], None]) -> None:
        held = self._statements[index]
        try:
            table: Any = (document := tomlkit.parse(held.text))
            for key in keys[len(held.table) : -1]:
                table = table.setdefault(key, tomlkit.inline_table())
            change(table, keys[-1])
        except (TOMLKitError, TypeError, AttributeError):
            raise BadFile(f"{dotted(held.keys)} is written in a way that only a text editor can change.") from None
        text = document.as_string()
        # tomlkit forgets the spaces inside a table's braces.
        if len(keys) > len(held.keys) and re.search(r"= \{ .* \}$", held.text) and text.count("\n") == 1:
            text = re.sub(r" *\}$", " }", re.sub(r"= \{ *", "= { ", text, count=1))
        self._statements[index] = held._replace(text=text)


def _split(text: str) -> Iterator[_Statement]:
    table: Keys = ()
    pending = ""
    for line in re.findall(r".*\n", text):
        if not pending and line.strip()[:1] in ("", "#"):
            yield _Statement(line)
            continue
        pending += line
        if line.rstrip().endswith(",") and "#" not in line:  # a long list isn't parsed again at each line
            continue
        try:
            tomli.loads(pending)
        except tomli.TOMLDecodeError:
            continue
        written = _KEY.search(pending.lstrip())
        keys = _keys_in(written[0] if written else "")
        is_header = pending.lstrip().startswith("[")
        table = keys if is_header else table
        yield _Statement(pending, keys if is_header else table + keys, table, is_header)
        pending = ""
    if pending:
        raise BadFile("The file has a mistake in its TOML, which must be mended in a text editor first.")


def _keys_in(written: str) -> Keys:
    data, keys = tomli.loads(f"{written} = 0"), []
    while isinstance(data, dict):
        [(key, data)] = data.items()
        keys.append(key)
    return tuple(keys)
