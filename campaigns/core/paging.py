"""Pages of a long list, found by position, so that the last is as quick as the first."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import BigIntegerField, F, Func, QuerySet, Value
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThan, LessThan
from rest_framework.exceptions import ValidationError

from campaigns.core.compiled import Compiled, blank, blank_one, fetch

PAGE_ROWS = 50
MOST_ROWS = 500
LAST_PAGE = "p"


@dataclass
class Page:
    rows: list[Any]
    # Cursors: "n" or "p" for the direction, then the position to go on from.
    next: str | None
    previous: str | None


@dataclass(frozen=True)
class _Window:
    """Which rows a page wants, of a list ordered by integer fields that are unique as a set."""

    key: tuple[str, ...]
    descending: bool
    backwards: bool
    limit: int
    skip: int = 0
    within: str | None = None

    def query(self, parts: Sequence[QuerySet[Any]], position: Sequence[Any]) -> QuerySet[Any]:
        falling = self.descending != self.backwards
        order = [f"-{name}" if falling else name for name in filter(None, (self.within, *self.key))]
        if position:
            beyond: Any = (LessThan if falling else GreaterThan)(_row(map(F, self.key)), _row(position))
            parts = [part.filter(beyond) for part in parts]
        end = self.skip + self.limit + 1
        first, *others = (part.order_by(*order)[:end] for part in parts)
        return (first.union(*others, all=True).order_by(*order) if others else first)[self.skip : end]

    def page(self, rows: list[Any], *, from_an_end: bool) -> Page:
        more = len(rows) > self.limit
        rows = rows[: self.limit][::-1] if self.backwards else rows[: self.limit]
        has_next, has_previous = (not from_an_end, more) if self.backwards else (more, not from_an_end)

        def from_row(direction: str, row: Any) -> str:
            return "_".join([direction, *(str(getattr(row, name)) for name in self.key)])

        return Page(
            rows,
            from_row("n", rows[-1]) if rows and has_next else None,
            from_row("p", rows[0]) if rows and has_previous else None,
        )


def page_of(
    *parts: QuerySet[Any],
    key: tuple[str, ...] = ("pk",),
    descending: bool = False,
    cursor: str | None = None,
    limit: int = PAGE_ROWS,
) -> Page:
    """One page of the rows of these queries together."""
    backwards, position = _read(cursor, key)
    window = _Window(key, descending, backwards, limit)
    return window.page(
        fetch(window.query(parts, [Value(place) for place in position])), from_an_end=not position
    )


class Listing:
    """A list that is read often, and so has its pages compiled.

    `select` returns its queries. It is given a blank for each value that a page is asked for with.

    `within` names the column of an index that comes before the key, and every page is asked for with its value.
    Told only that it equals a value, PostgreSQL may walk the primary key through everyone else's rows.
    """

    def __init__(
        self,
        select: Callable[..., Sequence[QuerySet[Any]]],
        *,
        key: tuple[str, ...] = ("pk",),
        descending: bool = False,
        within: str | None = None,
    ) -> None:
        self._select, self._key, self._descending, self._within = select, key, descending, within
        self._compiled = lru_cache(maxsize=128)(self._compile)

    def page(
        self, *, cursor: str | None = None, limit: int = PAGE_ROWS, skip: int = 0, **wanted: Any
    ) -> Page:
        """A value of None is not wanted, and a row stands for its id."""
        backwards, position = _read(cursor, self._key)
        values = {name: getattr(value, "pk", value) for name, value in wanted.items() if value is not None}
        window = _Window(self._key, self._descending, backwards, limit, skip, self._within)
        places = {f"after_{name}": place for name, place in zip(self._key, position, strict=False)}
        rows = self._compiled(window, tuple(values), tuple(places)).rows(**values, **places)
        return window.page(rows, from_an_end=not position)

    def _compile(self, window: _Window, names: tuple[str, ...], places: tuple[str, ...]) -> Compiled:
        parts = self._select(**{name: blank(name) for name in names if name != self._within})
        if self._within:
            parts = [part.filter(**{f"{self._within}__in": blank_one(self._within)}) for part in parts]
        return Compiled(
            lambda: window.query(parts, [Cast(blank(name), BigIntegerField()) for name in places])
        )


def _read(cursor: str | None, key: tuple[str, ...]) -> tuple[bool, list[int]]:
    """Whether it goes backwards, and from where."""
    if cursor and not re.fullmatch(rf"{LAST_PAGE}|[np](_-?[0-9]{{1,18}}){{{len(key)}}}", cursor):
        raise ValidationError({"cursor": ["This cursor is not one that this list gave."]})
    direction, *position = (cursor or "n").split("_")
    return direction == "p", [int(place) for place in position]


def _row(columns: Any) -> Func:
    return Func(*columns, function="ROW", output_field=BigIntegerField())
