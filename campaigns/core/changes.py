"""A working set that writes back."""

from collections import defaultdict
from functools import cache
from typing import Any

import orjson
from django.db import models

from campaigns.core import bulk
from campaigns.core.models import GameRow
from campaigns.core.refusal import Refusal
from campaigns.core.removal import Removal
from campaigns.core.workingset import Row, WorkingSet


@cache
def _columns(model: type[GameRow]) -> list[tuple[str, bool]]:
    return [(field.attname, isinstance(field, models.JSONField)) for field in model._meta.concrete_fields]


def _image(row: GameRow) -> list[Any]:
    values = row.__dict__
    # JSON is changed in place, so only a copy of it shows a change.
    return [orjson.dumps(values[name]) if is_json else values[name] for name, is_json in _columns(type(row))]


class ChangingSet(WorkingSet):
    """Change a row's fields and it is saved with the rest; new and removed rows are written at once."""

    def __init__(self, campaign_id: int) -> None:
        super().__init__(campaign_id)
        self._images: dict[tuple[type[GameRow], int], list[Any]] = {}

    def add(self, row: Row) -> Row:
        row.campaign_id = self.campaign_id
        row.save(force_insert=(models.Model,))
        self._enlist(row)
        return row

    def one_or_new(self, model: type[Row], **owner: GameRow) -> Row:
        """The owner's one row, to be changed; it is added if there is none yet."""
        return self.one(model, **owner) or self.add(model(**owner))

    def add_all(self, rows: list[Row]) -> list[Row]:
        """Many rows of one table, in one query."""
        for row in rows:
            row.campaign_id = self.campaign_id
        if rows:
            type(rows[0])._default_manager.bulk_create(rows)
        for row in rows:
            self._enlist(row)
        return rows

    def change(self, row: Row, **values: Any) -> Row:
        for name, value in values.items():
            setattr(row, name, value)
        return row

    def remove(self, *rows: GameRow) -> None:
        """Delete rows of one table, with whatever cascades from them."""
        if not rows:
            return
        removal = Removal()
        removal.gather(type(rows[0]), (row.pk for row in rows))
        for key, pks in removal.protecting.items():
            user = self.get(key.model, min(pks))
            raise Refusal(
                f"{rows[0]} cannot be removed while it is in use ({key.model._meta.verbose_name}: {user})."
            )
        removal.carry_out()
        for model, pks in removal.doomed.items():
            for pk in pks:
                self._dismiss(model, pk)
        for key, pks in removal.loosened.items():
            for pk in pks & self._known[key.model].keys():
                if (
                    getattr(row := self._known[key.model][pk], key.attname)
                    in removal.doomed[key.related_model]
                ):
                    setattr(row, key.name, None)

    def save_changes(self) -> None:
        # By table and columns, since a ship's or character's fields lie in two tables.
        changed: dict[tuple[Any, ...], list[GameRow]] = defaultdict(list)
        for (model, pk), before in self._images.items():
            row = self._known[model][pk]
            after = _image(row)
            if after != before:
                by_table = defaultdict(list)
                for field, old, new in zip(model._meta.concrete_fields, before, after, strict=True):
                    if old != new:
                        by_table[field.model].append(field)
                for fields in by_table.values():
                    changed[tuple(fields)].append(row)
                self._images[model, pk] = after
        for columns, rows in changed.items():
            bulk.update_rows(rows, columns)

    def _admit(self, row: GameRow) -> None:
        super()._admit(row)
        self._images[type(row), row.pk] = _image(row)

    def _enlist(self, row: GameRow) -> None:
        self._admit(row)
        for found in self._lists_holding(row):
            found.append(row)

    def _dismiss(self, model: Any, pk: int) -> None:
        row = self._known[model].pop(pk, None)
        if row is not None:
            del self._images[model, pk]
            for found in self._lists_holding(row):
                found[:] = [other for other in found if other is not row]
