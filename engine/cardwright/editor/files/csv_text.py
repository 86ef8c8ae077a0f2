"""Changing some cells of a CSV text, and no other character of it."""

import csv
import io
import re

from cardwright.loading.files.sheets import Sheet


class CsvText:
    """Rows count from 1, as a spreadsheet's do. The csv module would quote every cell afresh."""

    def __init__(self, text: str, sheet: Sheet) -> None:
        self._separator = sheet.separator
        cell = re.compile(rf'( *"(?:[^"]|"")*"|[^\n{re.escape(sheet.separator)}]*)(.|\n|$)')
        self._ends_line, self._rows = text.endswith("\n"), [list[str]()]
        for found in cell.finditer(text.removesuffix("\n")):
            self._rows[-1].append(found[1])
            if not found[2]:
                break
            if found[2] == "\n":
                self._rows.append([])

    def __str__(self) -> str:
        return "\n".join(map(self._separator.join, self._rows)) + "\n" * self._ends_line

    def set(self, row: int, column: int, text: str) -> None:
        cells = self._rows[row - 1]
        cells += [""] * (column + 1 - len(cells))
        csv.writer(line := io.StringIO(), delimiter=self._separator, lineterminator="\n").writerow([text])
        cells[column] = line.getvalue()[:-1] if text else ""

    def add_row(self, after: int, width: int) -> int:
        self._rows.insert(after, [""] * width)
        return after + 1

    def remove_row(self, row: int) -> None:
        del self._rows[row - 1]
