"""Content tables from spreadsheets."""

import csv
import datetime
import io
import random
from dataclasses import dataclass
from typing import Literal

import openpyxl
import pytest
from odf import opendocument, table, text
from openpyxl.worksheet.cell_range import CellRange

from cardwright import BadFile
from cardwright.kit import effects
from cardwright.kit.effects import Condition, Effect, Trigger
from cardwright.loading.files.resources import Resources
from cardwright.loading.rulesets import content
from cardwright.loading.rulesets.content import ContentLoader
from support import Toy, write_files


@dataclass(frozen=True)
class Stats:
    speed: int = 0


@dataclass(frozen=True)
class Beast:
    title: str
    max_cost: int
    weight: float = 1
    flies: bool = False
    size: Literal["small", "very_large"] = "small"
    tags: tuple[str, ...] = ()
    loot: dict[str, int] | None = None
    stats: Stats = Stats()


ROWS = [
    ["id", "title", "max_cost", "weight", "flies", "size", "tags", "loot", "stats.speed"],
    ["wolf", "Loup, gris é", 3, 2.5, False, "very_large", "wild, pack", "2 fur; fang", 7],
    ["owl", "007", 1, "", True, "", "", "", ""],
]
BEASTS = {
    "wolf": Beast("Loup, gris é", 3, 2.5, False, "very_large", ("wild", "pack"), {"fur": 2, "fang": 1}, Stats(7)),
    "owl": Beast("007", 1, flies=True),
}


def as_csv(rows, delimiter=",", **more):
    csv.writer(out := io.StringIO(), delimiter=delimiter, **more).writerows(rows)
    return out.getvalue()


def as_xlsx(rows, before=(), merged=()):
    book = openpyxl.Workbook()
    for row in before:
        book.active.append(row)
    sheet = book.create_sheet("Beasts")
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_ods(rows, merged=()):
    """As LibreOffice does, it keeps what a merged range covers."""
    covered = {cell for cells in merged for cell in sorted(CellRange(cells).cells)[1:]}
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet1")
    for number, row in enumerate(rows, 1):
        sheet.addElement(line := table.TableRow())
        for column, value in enumerate(row, 1):
            kind = {"valuetype": "float", "value": value} if type(value) in (int, float) else {"valuetype": "string"}
            element = table.CoveredTableCell if (number, column) in covered else table.TableCell
            line.addElement(cell := element(**kind) if value != "" else element())
            if value != "":
                cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.write(out := io.BytesIO())
    return out.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(row=Beast, table="beasts", **files):
        toy = Toy()
        effects.wire(toy.rules, with_creatures=True)
        toy.rules.content("statuses", "statuses.toml", effects.StatusRow)
        named = {
            name.replace("_", "."): data.encode() if isinstance(data, str) else data for name, data in files.items()
        }
        for number, name in enumerate(named):
            toy.rules.content(table, name, None if number else row)
        resources = Resources({"toy": write_files(tmp_path, named | {"statuses.toml": b'deep_poison.title = "P"'})})
        return dict(ContentLoader(resources, ()).load(toy.wirings, (), toy.build())[table])

    return load


UNTIDY = [
    ["My beasts"],
    [],
    ["", " ID ", "Title", "Max Cost", "", "WEIGHT", "Flies", "Size", "Tags", "Loot", "Stats.Speed", "Notes"],
    ["", "wolf ", "Loup, gris é", "3.0", "", "2,5", "no", "Very large", "wild\npack", "fur x2, fang: 1", "7", "fix!"],
    [],
    ["", "# birds"],
    ["", "", "", "", "", "", "", "", "", "", "", "a note alone"],
    ["", "owl", "007", "1,0", "", "", "X"],
]


@pytest.mark.parametrize(
    "files",
    [
        {"a_csv": as_csv(ROWS)},
        {"a_tsv": as_csv(ROWS, "\t").encode("utf-16")},
        {"a_csv": ("sep=;\n" + as_csv(ROWS, ";", quoting=csv.QUOTE_ALL)).encode("utf-8-sig")},
        {"a_csv": as_csv(UNTIDY, ";")},
        {"a_xlsx": as_xlsx(ROWS, before=[["id", "other"], ["x", 1]])},
        {"a_xlsx": as_xlsx(UNTIDY)},
        {"a_ods": as_ods(ROWS)},
        {"a_ods": as_ods(UNTIDY)},
    ],
)
def test_a_sheet_as_people_save_it_gives_the_clean_rows(load, files):
    assert load(**files) == BEASTS


def test_a_later_sheet_changes_only_the_cells_that_it_fills(load):
    rows = load(
        a_toml='wolf = { title = "W", max_cost = 3 }\nowl = { title = "O", max_cost = 1 }',
        b_csv="id,title,max cost,remove\nWolf,,9,\nowl,,,yes",
    )
    assert rows == {"wolf": Beast("W", 9)}


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("id,title,max_cost\nwolf,W,three", r"a\.csv, cell C2: wolf\.max_cost can't be 'three'"),
        ("id,title,max_cost\nwolf,W,2.5", r"cell C2: .*a whole number"),
        ('id,title,max_cost\nwolf,W,"1,000"', r"cell C2: .*thousands or decimals"),
        ("T\n\nid,title,max_cost\nwolf,,3", r"cell B4: the key 'wolf\.title' is missing"),
        ("id,title,max_cost,wieght\nwolf,W,3,2", r"cell D1: there is no field 'wieght'\. Did you mean 'weight'"),
        ("id,title,max_cost,tag\nwolf,W,3,2", r"cell D1: .*Did you mean 'tags'"),
        ("id,title,max_cost,Weight (kg)\nwolf,W,3,2", r"cell D1: .*Did you mean 'weight'"),
        ("id,title,cost\nwolf,W,3", r"cell C1: .*Did you mean 'max_cost'"),
        ("id,title,max_cost,Title\nwolf,W,3,X", r"cell D1: two columns give 'title'"),
        ("id,title,max_cost\nwolf,W,3\nWolf,X,4", r"cell A3: the id 'Wolf' is taken, by row 2"),
        ("id,title,max_cost\n,W,3", r"cell A2: this row has no id"),
        ("id,max_cost,title\nwolf,3,Grey, old", r"cell D2: this row has more cells"),
        ('id,title,max_cost\nwolf,"W,3\nowl,O,1', r"row 2: a quote is not closed"),
        ("name,title\nwolf,W", "has no row of headers"),
        (as_xlsx(ROWS), "is a workbook with the name of a text file"),
    ],
)
def test_a_fault_names_its_cell(load, data, complaint):
    with pytest.raises(BadFile, match=complaint):
        load(a_csv=data)


@pytest.mark.parametrize(
    ("value", "complaint"),
    [("#REF!", "formula that failed"), ("=1+1", "formula with no value"), (datetime.date(2026, 2, 5), "into a date")],
)
def test_a_cell_that_a_spreadsheet_has_spoilt_is_never_taken_for_empty(load, value, complaint):
    with pytest.raises(BadFile, match=f"cell D2: wolf.weight .*{complaint}"):
        load(a_xlsx=as_xlsx([ROWS[0][:4], ["wolf", "W", 3, value]]))


@pytest.mark.parametrize(("name", "saved"), [("a_xlsx", as_xlsx), ("a_ods", as_ods)])
def test_merged_cells_are_refused_where_they_would_pass_for_defaults_and_nowhere_else(load, name, saved):
    rows = [
        ["Beasts", "", "", "", ""],
        ["id", "title", "", "max_cost", "weight"],
        ["# dogs", "", "", "", ""],
        ["wolf", "W", "", 3, 2.5],
        ["fox", "F", "", 2, 9],
        ["", "", "", "", ""],
    ]
    harmless = ["A1:E1", "B2:C2", "A3:E3", "B4:C4", "A5:A6", "B5:C6", "D5:D6", "E5:E6"]
    assert load(**{name: saved(rows, merged=harmless)}) == {"wolf": Beast("W", 3, 2.5), "fox": Beast("F", 2, 9)}
    for cells, told in {"E4:E5": "E5: fox.weight", "D4:E4": "E4: wolf.weight", "A4:A5": "A5: this row's id"}.items():
        with pytest.raises(BadFile, match=f"cell {told} is merged"):
            load(**{name: saved(rows, merged=[cells])})


def test_limits(load, monkeypatch):
    monkeypatch.setattr(content, "ROW_LIMIT", 1)
    with pytest.raises(BadFile, match="past the limit of 1 rows"):
        load(a_csv=as_csv(ROWS))
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "id", "stray"
    book.save(out := io.BytesIO())
    with pytest.raises(BadFile, match="limit"):
        load(b_xlsx=out.getvalue())


@pytest.mark.parametrize("name", ["a_csv", "a_xlsx", "a_ods"])
def test_damage_gives_rows_or_a_sentence(load, name):
    whole, roll = (
        {"a_csv": as_csv(ROWS).encode(), "a_xlsx": as_xlsx(ROWS), "a_ods": as_ods(ROWS)}[name],
        random.Random(1),
    )
    refused = 0
    for _ in range(150):
        at = roll.randrange(len(whole))
        try:
            load(
                **{
                    name: whole[:at]
                    + roll.choice([b"", b'"', b",", b"\n", b"\0", b"\xff", b"["])
                    + whole[at + roll.randrange(3) :]
                }
            )
        except BadFile as error:
            refused += 1
            assert name.replace("_", ".") in str(error)
    assert refused


POISONED = Condition("has", "target", status="deep_poison")


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("damage 3 to enemy; draw 1", [Effect("damage", "enemy", 3), Effect("draw")]),
        (
            "Deal 2-5 damage to all enemies. Draw 2 cards.",
            [Effect("damage", "all_enemies", 2, 5), Effect("draw", amount=2)],
        ),
        ("apply 2 deep poison to a random enemy", [Effect("apply", "random_enemy", 2, status="deep_poison")]),
        ("lose_health 1 per stack", [Effect("lose_health", per_stack=True)]),
        ("destroy creature with has deep poison", [Effect("destroy", "creature", where=POISONED)]),
        (
            "heal 5 if health below 10 else 3",
            [Effect("heal", amount=5, when=Condition("health_below", amount=10), otherwise=3)],
        ),
        ("damage 4 enemy if target has deep poison", [Effect("damage", "enemy", 4, when=POISONED)]),
        ('[{ behaviour = "heal", amount = 2 }]', [Effect("heal", amount=2)]),
    ],
)
def test_effects_are_written_as_words(load, words, wanted):
    rows = load(effects.CardRow, "cards", a_csv=as_csv([["id", "title", "cost", "effects"], ["x", "X", 0, words]]))
    assert list(rows["x"].effects) == wanted


def test_triggers_are_too_and_so_in_toml(load):
    words = "on card played every 3, 2 times: draw 1; heal 2\\nturn end until 2 turn start: summon x"
    rows = load(
        effects.CreatureRow, "cards", a_toml=f'x = {{ title = "X", cost = 0, health = 1, triggers = "{words}" }}'
    )
    assert rows["x"].triggers == (
        Trigger("card_played", (Effect("draw"), Effect("heal", amount=2)), every=3, times=2),
        Trigger("turn_end", (Effect("summon", card="x"),), until="turn_start", lasting=2),
    )


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("damge 3", "has no behaviour. Did you mean 'damage'"),
        ("damage 3 to enemys", "'enemys' is no target. Did you mean 'enemy'"),
        ("damage 3 4 enemy", "'4' is no target"),
        ("damage 3 enemy and draw 1", "is no target"),
        ("apply 2 frost", "can't be 'frost', which is no row of statuses"),
        ("damage 5000", "from 0 to 999"),
        ("heal 2 if lucky", "has no condition"),
    ],
)
def test_words_that_mean_nothing_are_refused_by_cell(load, words, complaint):
    with pytest.raises(BadFile, match=f"cell D2: x.effects.*{complaint}"):
        load(effects.CardRow, "cards", a_csv=f"id,title,cost,effects\nx,X,0,{words}")


def test_any_words_give_effects_or_a_sentence(load):
    roll, read = random.Random(2), 0
    words = [
        "damage",
        "3",
        "2-4",
        "to",
        "all",
        "enemy",
        "creatures",
        "with",
        "if",
        "else",
        "per",
        "stack",
        ";",
        ":",
        ",",
        "apply",
        "deep",
        "poison",
        "has",
        "summon",
        "on",
        "death",
    ]
    for number in range(400):
        field, cell = ("effects", "triggers")[number % 2], " ".join(roll.choices(words, k=roll.randint(1, 5)))
        try:
            load(
                effects.CreatureRow,
                "cards",
                a_csv=as_csv([["id", "title", "cost", "health", field], ["x", "X", 0, 1, cell]]),
            )
            read += 1
        except BadFile as error:
            assert "cell E2" in str(error)
    assert read
