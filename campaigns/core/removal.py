"""What goes with a deleted row: `on_delete` is followed in a query for each step, and not for each key."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.db import connection, models
from django.db.models.deletion import get_candidate_relations_to_delete

from campaigns.core.compiled import Statement


@dataclass
class Removal:
    doomed: dict[Any, set[int]] = field(default_factory=lambda: defaultdict(set))
    # By foreign key: the rows that will point at nothing, and those that forbid the removal.
    loosened: dict[Any, set[int]] = field(default_factory=lambda: defaultdict(set))
    protecting: dict[Any, set[int]] = field(default_factory=lambda: defaultdict(set))

    def gather(self, model: Any, pks: Iterable[int]) -> None:
        if not (fresh := set(pks) - self.doomed[model]):
            return
        for table in (model, *model._meta.all_parents):
            self.doomed[table] |= fresh
        keys, referrers = _referring_to(model)
        found: dict[Any, set[int]] = defaultdict(set)
        for place, pk in referrers.tuples(ids=list(fresh)) if keys else ():
            found[keys[place]].add(pk)
        for key, referring in found.items():
            rule = key.remote_field.on_delete
            if rule is models.CASCADE:
                self.gather(key.model, referring)
            else:
                {models.SET_NULL: self.loosened, models.PROTECT: self.protecting}[rule][key] |= referring

    def carry_out(self) -> None:
        """Foreign keys wait for the commit, so the tables can go in any order."""
        changes = [
            *(
                (f"UPDATE {_table(key.model)} SET {key.column} = NULL", key.model, pks)
                for key, pks in self.loosened.items()
            ),
            *((f"DELETE FROM {_table(model)}", model, pks) for model, pks in self.doomed.items()),
        ]
        with connection.cursor() as cursor:
            cursor.execute(
                "; ".join(
                    f"{change} WHERE {model._meta.pk.column} = ANY(%s)" for change, model, _ in changes
                ),
                [list(pks) for _, _, pks in changes],
            )


@cache
def _referring_to(model: Any) -> tuple[list[Any], Statement]:
    relations: Iterable[Any] = get_candidate_relations_to_delete(model._meta)
    keys = [relation.field for relation in relations if relation.on_delete is not models.DO_NOTHING]
    selects = (
        f"SELECT {place}, {key.model._meta.pk.column} FROM {_table(key.model)} WHERE {key.column} = ANY($ids)"
        for place, key in enumerate(keys)
    )
    return keys, Statement(" UNION ALL ".join(selects), prepared=True)


def _table(model: Any) -> str:
    return str(model._meta.db_table)
