"""Finding a table in a spreadsheet by its headings, and saying where a fault lies."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO

from rest_framework.exceptions import ValidationError

from campaigns.core.words import listed
from campaigns.doors.problems import sentences
from campaigns.files.faults import bad_file
from campaigns.files.sheets.grids import Grid, grids_of
from campaigns.worlds.readers.results import Unreadable

HEADINGS_WITHIN = 50
MOST_COLUMNS = 100
MOST_PROBLEMS = 20

# What is said in brackets is usually a unit, but "Notes (GM)" must never pass for the public notes.
_UNITS = re.compile(r"(?is)(?:[(\[]|,| in [km]?cr)(?!.*(?:gm|dm|ref|secret|private|hidden)).*")
# Under the headings. Not kCr or MCr, which would change what the figures mean.
_PLAIN_UNIT = re.compile(r"(?i)[(\[]?(?:[-–—$€£%]|cr\.?|credits)[)\]]?")

# Each column's name, and the headings that it goes by. Where a sheet has two of them, the earlier is read.
Columns = Mapping[str, Sequence[str]]


@dataclass(slots=True)
class Row:
    # As the spreadsheet numbers it.
    number: int
    # Only those that are not blank.
    cells: dict[str, str]


class Sheet:
    def __init__(
        self,
        file: IO[bytes],
        columns: Columns,
        *,
        enough: Callable[[Collection[str]], bool],
        expected: str,
        name: str = "",
        most_rows: int,
    ) -> None:
        """`enough` says whether these columns make a table, and `expected` says the same in words."""
        self._keys = {column: [_key(heading) for heading in headings] for column, headings in columns.items()}
        self._most_rows = most_rows
        self._problems: list[str] = []
        with _about_the_file():
            self._grid, self._heading_row, self._headings = self._find(file.read(), enough, expected, name)
            self.places = self._places(self._headings)
            self._refuse_doubled()

    @property
    def separator(self) -> str:
        return self._grid.separator

    @property
    def notes(self) -> list[str]:
        unread = [
            f"“{heading[:40]}”"
            for place, heading in enumerate(self._headings)
            if heading and place not in self.places.values()
        ]
        return [f"Columns not read: {listed(unread)}."] if unread else []

    def heading(self, column: str) -> str:
        return self._headings[self.places[column]]

    def rows(self) -> Iterator[Row]:
        """Below the headings, without empty rows, units, comments, or the headings when they come round again."""
        width, places, count = len(self._headings), list(self.places.items()), 0
        first_heading = next(filter(None, self._headings)).casefold()
        with _about_the_file():
            for number, cells in islice(enumerate(self._grid.rows(width), 1), self._heading_row, None):
                filled = [cell for cell in cells if cell]
                if not filled or (len(filled) == 1 and re.match(r"#(?![0-9])|//|```", filled[0])):
                    continue
                if filled[0].casefold() == first_heading and self._places(cells) == self.places:
                    continue
                if number == self._heading_row + 1 and all(map(_PLAIN_UNIT.fullmatch, filled)):
                    continue
                count += 1
                if count > self._most_rows:
                    raise Unreadable(f"This table can have at most {self._most_rows:,} rows.")
                if any(cells[width:]):
                    self.problem(
                        number,
                        None,
                        "It has more cells than headings: quote any cell that holds a separator.",
                    )
                elif read := {name: cells[at] for name, at in places if at < len(cells) and cells[at]}:
                    yield Row(number, read)

    def problem(self, row: int, column: str | None, message: str) -> None:
        where = ""
        if column in self.places:
            where = f", column {_letters(self.places[column])} ({self.heading(column)[:40]})"
        self._problems.append(f"Row {row:,}{where}: {message[:300]}")
        if len(self._problems) >= MOST_PROBLEMS:
            self._problems.append("Reading stopped here: mend these first.")
            self.refuse_problems()

    def problems_of(self, row: int, error: ValidationError) -> None:
        """A serializer's errors, where its fields are named as the columns are."""
        for name, detail in (error.detail if isinstance(error.detail, dict) else {"": error.detail}).items():
            named = "" if name in (*self.places, "", "non_field_errors") else f"{name}: "
            self.problem(row, name, named + " ".join(sentences(detail)))

    def refuse_problems(self) -> None:
        if self._problems:
            raise bad_file(*self._problems)

    def _find(
        self, data: bytes, enough: Callable[[Collection[str]], bool], expected: str, name: str
    ) -> tuple[Grid, int, list[str]]:
        """The row that names the most columns, under any separator or on any sheet."""
        grids = grids_of(data)
        if name and any(grid.sheet for grid in grids):
            names = [grid.sheet for grid in grids]
            grids = [grid for grid in grids if grid.sheet.strip().casefold() == name.casefold()]
            if not grids:
                raise ValidationError({"sheet": [f"This workbook's sheets are {listed(names)}."]})
        found = []
        for grid in grids:
            # Under the wrong separator, quotes need not pair up.
            with suppress(*([Unreadable] if grid.separator else [])):
                for number, cells in enumerate(islice(grid.rows(MOST_COLUMNS), HEADINGS_WITHIN), 1):
                    if enough(places := self._places(cells[:MOST_COLUMNS])):
                        found.append((len(places), grid, number, cells[:MOST_COLUMNS]))
        if not found:
            raise Unreadable(
                f"No row of headings was found in the first {HEADINGS_WITHIN}. It needs {expected}, "
                "as in the blank template."
            )
        most, grid, number, headings = max(found, key=lambda one: (one[0], -one[2]))
        if len(rivals := list(dict.fromkeys(one[1].sheet for one in found if one[0] == most))) > 1:
            raise ValidationError({"sheet": [f"Name the sheet to read: it could be {listed(rivals)}."]})
        while not grid.separator and not headings[-1]:
            headings.pop()
        return grid, number, headings

    def _places(self, headings: list[str]) -> dict[str, int]:
        whole = [_key(heading) for heading in headings]
        without_units = [_key(_UNITS.sub("", heading[:200])) for heading in headings]
        places: dict[str, int] = {}
        for keys in (whole, without_units):
            for column, wanted in self._keys.items():
                fitting = (at for key in wanted if key in keys for at, it in enumerate(keys) if it == key)
                place = next((at for at in fitting if at not in places.values()), None)
                if column not in places and place is not None:
                    places[column] = place
        return places

    def _refuse_doubled(self) -> None:
        read = {_key(self._headings[place]) for place in self.places.values()}
        for place, heading in enumerate(self._headings):
            if place not in self.places.values() and _key(heading) in read:
                raise Unreadable(f"Two columns are headed “{heading[:40]}”: rename or remove one of them.")


@contextmanager
def _about_the_file() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise bad_file(str(error)) from error


def _key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading[:200]).casefold() or heading.strip()


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
