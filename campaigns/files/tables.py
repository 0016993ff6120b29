"""Any house rule that is a list of flat rows, such as the goods, as a spreadsheet."""

import re
from dataclasses import dataclass
from functools import cache
from typing import IO, Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.core import house_rules
from campaigns.core.fields import MoneyField
from campaigns.core.game import Game
from campaigns.core.registry import GameApp
from campaigns.core.rules import CoreRules
from campaigns.core.words import listed
from campaigns.doors.formdata import kind_of
from campaigns.doors.problems import sentences
from campaigns.files.faults import bad_file
from campaigns.files.sheets import cells
from campaigns.files.sheets.reading import Sheet
from campaigns.files.sheets.writing import Page

# Other headings that people give to a field of this name.
_ALSO = {
    "name": ("good", "item", "cargo", "commodity", "trade goods"),
    "value": ("price", "base price", "base value", "cr/ton", "price per ton", "per ton", "cost"),
    "d66": ("roll", "die", "dice"),
}


@dataclass(frozen=True)
class RuleTable:
    app: GameApp
    rule: str
    label: str

    @property
    def name(self) -> str:
        return f"{self.app.label}.{self.rule}"

    def __str__(self) -> str:
        return f"{self.app.verbose_name}: {self.label}"

    def row_form(self) -> Any:
        return house_rules.serializer(self.app).fields[self.rule].child  # type: ignore[attr-defined]

    def rows(self, game: Game) -> list[Any]:
        assert self.app.part.rules
        return list(getattr(game.rules(self.app.part.rules), self.rule))


@dataclass
class TableImport:
    table: RuleTable
    imported: int
    before: int
    after: int
    notes: list[str]


@cache
def every_table() -> dict[str, RuleTable]:
    tables = [
        RuleTable(app, name, str(field.label))
        for app in house_rules.apps_with_rules()
        for name, field in house_rules.serializer(app).fields.items()
        if kind_of(field) == "rows" and all(map(_fits_a_cell, field.child.fields.values()))  # type: ignore[attr-defined]
    ]
    return {table.name: table for table in tables}


def in_play(game: Game, **_: Any) -> list[RuleTable]:
    """The house rules that load and save as spreadsheets."""
    return [table for table in every_table().values() if game.is_on(table.app)]


def page(game: Game, table: RuleTable, *, blank: bool) -> Page:
    fields = table.row_form().fields
    rows = [
        [cells.shown(field, getattr(row, name)) for name, field in fields.items()]
        for row in ([] if blank else table.rows(game))
    ]
    title = re.sub(r"[^\w ,-]", " ", table.label)[:31].strip()
    return Page(title, list(_headings(fields).values()), rows)


def read(game: Game, table: RuleTable, file: IO[bytes], *, name: str, add: bool) -> tuple[Any, TableImport]:
    """The overrides that the table's app then has, and the report."""
    form = table.row_form()
    headings = _headings(form.fields)
    needed = [
        field
        for field in headings
        if form.fields[field].required and not cells.can_be_blank(form.fields[field])
    ]
    taken = {word.casefold() for pair in headings.items() for word in pair}
    sheet = Sheet(
        file,
        {
            field: (heading, field, *(word for word in _ALSO.get(field, ()) if word not in taken))
            for field, heading in headings.items()
        },
        enough=lambda found: bool(found) and all(field in found for field in needed),
        expected=listed(headings[field] for field in needed or headings),
        name=name,
        most_rows=house_rules.MOST_TABLE_ROWS,
    )
    rows = _rows(game, form, sheet)
    before = table.rows(game)
    after = [house_rules.as_data(row) for row in (*(before if add else ()), *rows)]
    stored = game.state.house_rules.get(table.app.label, {})
    try:
        overrides = house_rules.overrides_after(table.app, game.campaign.preset, stored, {table.rule: after})
    except ValidationError as error:
        detail: Any = error.detail
        raise bad_file(*(text for part in detail.values() for text in sentences(part))) from error
    return overrides, TableImport(table, len(rows), len(before), len(after), sheet.notes)


def _rows(game: Game, form: Any, sheet: Sheet) -> list[Any]:
    typed = list(sheet.rows())
    money = [name for name, field in form.fields.items() if isinstance(field, MoneyField)]
    amounts = (row.cells[name] for row in typed for name in money if name in row.cells)
    figures = cells.Figures(game.rules(CoreRules), sheet.separator, amounts)
    units = {name: sheet.heading(name) for name in money if name in sheet.places}
    rows = []
    for row in typed:
        texts = {n: figures.plain(text, units[n]) if n in units else text for n, text in row.cells.items()}
        try:
            rows.append(form.run_validation(cells.row_data(form, texts, meant_blank=sheet.places)))
        except ValidationError as error:
            sheet.problems_of(row.number, error)
    sheet.refuse_problems()
    if not rows:
        raise bad_file("There is no row below the headings.")
    return rows


def _headings(fields: Any) -> dict[str, str]:
    return {name: str(field.label) for name, field in fields.items()}


def _fits_a_cell(field: Any) -> bool:
    child = getattr(field, "child", None)
    if kind_of(field) == "pairs":
        return isinstance(child, serializers.IntegerField | serializers.DecimalField)
    return kind_of(field) not in ("group", "rows") and (child is None or kind_of(child) in ("text", "choice"))
