"""Queries that requests make again and again, turned into SQL once: Django takes longer over that than
PostgreSQL does over the answer."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import orjson
import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL
from django.db.models.lookups import Exact

from campaigns.core.models import Record

_BLANK = re.compile(r"\$([a-z_]+)")


def blank(name: str) -> Any:
    """Stands in a filter for a value that is given later."""
    return RawSQL(f"${name}", [])


def blank_ids(name: str) -> Any:
    """The same, for `__in`."""
    return RawSQL(f"${name}::bigint[]", [])


def blank_one(name: str) -> Any:
    """For `__in`, given a single id."""
    return RawSQL(f"ARRAY[${name}]::bigint[]", [])


def can_be_id(value: Any) -> bool:
    """An address can hold anything, and PostgreSQL fails on a value that its column could not."""
    return type(value) is int and 0 < value < 2**63


def kept_to(name: str) -> Any:
    """Keeps a query to the campaign in this blank, and leaves the finding of its rows to a narrower index.

    A campaign that PostgreSQL has not yet counted looks empty, and its own index would look the best.
    """
    return Exact(models.F("campaign_id") + 0, blank(name))


class _Cursor(psycopg.RawCursor[Any]):
    """Django's wrapper, which logs and translates errors, has no way to pass `prepare` on."""

    prepares = False

    def execute(self, query: Any, params: Any = None, **_: Any) -> Any:
        return super().execute(query, params, prepare=self.prepares)


class Statement:
    """SQL with `$name` for each value. A list stands for an array of ids.

    A `prepared` one keeps its plan. That does not suit history, which one action can take from a few rows
    to a million.
    """

    def __init__(self, sql: str, *, prepared: bool = False) -> None:
        self._names = list(dict.fromkeys(_BLANK.findall(sql)))
        self._sql = _BLANK.sub(lambda found: f"${self._names.index(found[1]) + 1}", sql)
        self._prepared = prepared

    def tuples(self, **values: Any) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        if database.connection is None:
            database.ensure_connection()
        cursor = _Cursor(database.connection)
        # The driver does not say what a prepared statement was, and so Django could not log it.
        cursor.prepares = self._prepared and not database.queries_logged
        watched = database.make_debug_cursor if database.queries_logged else database.make_cursor
        watched(cursor).execute(self._sql, [_as_text(values[name]) for name in self._names])  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.pgresult and cursor.pgresult.nfields else []


def _as_text(value: Any) -> str | None:
    # PostgreSQL gives text the column's type. The driver would type a number by its size, and prepare anew.
    if isinstance(value, list):
        return f"{{{','.join(map(str, value))}}}"
    return None if value is None else str(value)


class Compiled:
    """A queryset with blanks, built on its first use."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    @cached_property
    def _plan(self) -> tuple[Any, Statement]:
        queryset = self._build()
        sql = connections[DEFAULT_DB_ALIAS].ops.compose_sql(*queryset.query.sql_with_params())  # type: ignore[attr-defined]
        # Django cannot say ANY.
        sql = re.sub(r"IN (\([^()]+::bigint\[\]\))", r"= ANY\1", sql)
        return queryset.model, Statement(sql, prepared=not issubclass(queryset.model, Record))

    def rows(self, **values: Any) -> list[Any]:
        """Whole model instances, for a query with no annotations, `only` or `select_related`."""
        model, statement = self._plan
        return instances(model, statement.tuples(**values))

    def tuples(self, **values: Any) -> list[Any]:
        """For a `values_list` of plain columns."""
        return self._plan[1].tuples(**values)


def fetch(queryset: QuerySet[Any]) -> list[Any]:
    """The instances of a query that is not compiled."""
    query = queryset.query
    if query.select_related or query.annotations or query.deferred_loading[0] or query.combinator:
        return list(queryset)
    chunks = query.get_compiler(DEFAULT_DB_ALIAS).execute_sql()
    return instances(queryset.model, [row for chunk in chunks or () for row in chunk])


def instances(model: Any, rows: Sequence[Sequence[Any]]) -> list[Any]:
    """Stored rows as instances, made as unpickling makes them: `Model.__init__` takes four times as long."""
    if not rows:
        return []
    fields = model._meta.concrete_fields
    names = [field.attname for field in fields]
    json_names = [field.attname for field in fields if isinstance(field, models.JSONField)]
    made = []
    for row in rows:
        state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        values: dict[str, Any] = dict(zip(names, row, strict=False), _state=state)
        for name in json_names:
            if values[name] is not None:
                values[name] = orjson.loads(values[name])
        instance = object.__new__(model)
        instance.__dict__ = values
        made.append(instance)
    return made
