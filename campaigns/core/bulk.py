"""Writing many rows at once."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson
from django.db import connection, models


def reserve_ids(model: type[models.Model], count: int) -> list[int]:
    """Ids for rows that others must point to before they are written."""
    with connection.cursor() as cursor:
        # The sequence is looked up once, not once a row.
        cursor.execute(
            "SELECT array_agg(nextval((SELECT pg_get_serial_sequence(%s, 'id')::regclass))) "
            "FROM generate_series(1, %s)",
            [model._meta.db_table, count],
        )
        return sorted(cursor.fetchone()[0] or ())


def copy_values(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    names = ", ".join(map(connection.ops.quote_name, columns))
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {model._meta.db_table} ({names}) FROM STDIN") as copy,
    ):
        write = copy.write_row
        for row in rows:
            write(row)


def copy_rows(rows: Sequence[models.Model]) -> None:
    """Insert unsaved rows of one table. They are not told their ids."""
    if rows:
        fields = [field for field in rows[0]._meta.concrete_fields if not isinstance(field, models.AutoField)]
        plan = [(field.attname, isinstance(field, models.JSONField)) for field in fields]
        values = (
            [as_json(row.__dict__[name]) if is_json else row.__dict__[name] for name, is_json in plan]
            for row in rows
        )
        copy_values(type(rows[0]), [str(field.column) for field in fields], values)


def update_rows(rows: Sequence[models.Model], fields: Sequence[Any]) -> None:
    """Save these fields, all of one table. `bulk_update` takes a hundred times as long to write its SQL."""
    meta, quote = fields[0].model._meta, connection.ops.quote_name
    table, key = meta.db_table, meta.pk.column
    images = [
        {key: row.pk, **{field.column: field.get_prep_value(row.__dict__[field.attname]) for field in fields}}
        for row in rows
    ]
    settings = ", ".join(f"{quote(field.column)} = image.{quote(field.column)}" for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {table} SET {settings} FROM jsonb_populate_recordset(NULL::{table}, %s) AS image "
            f"WHERE {table}.{key} = image.{key} AND {table}.{key} = ANY(%s)",
            [orjson.dumps(images, default=str).decode(), [row.pk for row in rows]],
        )


def as_json(value: Any) -> str | None:
    return None if value is None else orjson.dumps(value).decode()
