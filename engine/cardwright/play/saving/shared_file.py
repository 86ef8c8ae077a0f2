"""The settings and the records: files that every copy of the program shares, and that people may edit by hand."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from cardwright.errors import BadFile, suggest
from cardwright.loading.files.reading import decode_text
from cardwright.play.saving import formats
from cardwright.play.saving.storage import Storage

S = TypeVar("S", bound=msgspec.Struct)
_LOCK_SECONDS = 5
_NAMED = 3  # of a file's faults


@dataclass(frozen=True)
class SharedFile(Generic[S]):
    storage: Storage
    path: Path
    kind: type[S]
    name: formats.Kind

    def read(self) -> tuple[S, str]:
        """All that is right in the file, and a sentence for the player about the rest. It is said once."""
        try:
            value, faults = self._salvage()
        except BadFile as error:
            return self.kind(), str(error)
        if not faults:
            return value, ""
        more = f" ({len(faults) - _NAMED} more.)" * (len(faults) > _NAMED)
        warning = f"{self.path}: {' '.join(faults[:_NAMED])}{more}"
        with suppress(BadFile):
            warning += f" The file as it was is kept as {self.storage.keep_copy(self.path).name}."
            self.update(lambda same: same)
        return value, warning

    def update(self, change: Callable[[S], S]) -> S:
        """Change what the file holds now, which another copy of the program may have written."""
        with self.storage.lock(self.path, _LOCK_SECONDS):
            value, faults = self._salvage()
            if faults:
                self.storage.keep_copy(self.path)
            value = change(value)
            self.storage.write(self.path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
        return value

    def _salvage(self) -> tuple[S, list[str]]:
        if self.storage.age(self.path) is None:
            return self.kind(), []
        text, faults = decode_text(self.storage.read(self.path)), []
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            where = f"Line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "It"
            data, faults = dict(self._readable_keys(text)), [f"{where} is not proper JSON."]
        if formats.is_newer(self.name, data):
            return self.kind(), ["It is from a newer version of Cardwright."]
        if isinstance(data, dict) and not formats.is_numbered(data):
            faults.append(f"'format' is wrong: it must be {formats.current(self.name)}.")
            del data["format"]
        if not isinstance(upgraded := formats.upgraded(self.name, data), dict):
            return self.kind(), [f"It holds no {self.name}."]
        good = {}
        for key, value in upgraded.items():
            if key not in self.kind.__struct_fields__:
                faults.append(f"There is no key '{key[:60]}'. {suggest(key, self.kind.__struct_fields__)}")
            elif (kept := self._right_part(key, value, faults)) is not msgspec.UNSET:
                good[key] = kept
        return msgspec.convert(good, self.kind), faults

    def _readable_keys(self, text: str) -> Iterator[tuple[str, Any]]:
        """A missing quote or a stray comma spoils only its own key."""
        for key in self.kind.__struct_fields__:
            if found := re.search(rf'"{key}"\s*:\s*', text):
                with suppress(ValueError, RecursionError):
                    yield key, json.JSONDecoder().raw_decode(text, found.end())[0]

    def _right_part(self, key: str, value: Any, faults: list[str]) -> Any:
        """The value, less any wrong items of a table or a list."""

        def fits(where: str, part: object) -> bool:
            try:
                msgspec.json.encode(msgspec.convert({key: part}, self.kind))
            except (msgspec.ValidationError, UnicodeError) as error:
                faults.append(f"'{where}' is wrong: {str(error).partition(' - at ')[0][:200]}.")
                return False
            return True

        default = getattr(self.kind(), key)
        with suppress(msgspec.ValidationError, UnicodeError):  # thousands of records needn't be tried one by one
            msgspec.json.encode(msgspec.convert({key: value}, self.kind))
            return value
        if isinstance(default, dict) and isinstance(value, dict):
            return {name: item for name, item in value.items() if fits(f"{key}.{name[:60]}", {name: item})}
        if isinstance(default, list) and isinstance(value, list):
            return [item for number, item in enumerate(value, 1) if fits(f"{key}[{number}]", [item])]
        return value if fits(key, value) else msgspec.UNSET
