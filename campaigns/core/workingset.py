"""A campaign's rows, each loaded once and shared by everyone who asks."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from django.db import models

from campaigns.core.compiled import Compiled, blank, blank_ids, can_be_id, fetch, kept_to
from campaigns.core.models import GameRow

Row = TypeVar("Row", bound=GameRow)


@cache
def _links(model: type[GameRow]) -> list[Any]:
    return [
        field
        for field in model._meta.concrete_fields
        if isinstance(field, models.ForeignKey)
        and issubclass(field.remote_field.model, GameRow)
        and not field.remote_field.parent_link
    ]


@cache
def _select(model: type[GameRow], by: str | None) -> Compiled:
    """A campaign's rows by `pk`, live or not; or its live ones, by a foreign key or (None) all of them."""
    rows = model._default_manager.filter(**({} if by == "pk" else model.LIVE))
    if by:
        rows = rows.filter(kept_to("campaign"), **{f"{by}__in": blank_ids("ids")})
    else:
        rows = rows.filter(campaign_id=blank("campaign"))
    return Compiled(lambda: rows.order_by(*(model._meta.ordering or ["pk"])))


class WorkingSet:
    """One object per row, with its foreign keys to other game rows already followed."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self._known: dict[type[GameRow], dict[int, Any]] = defaultdict(dict)
        self._whole: dict[type[GameRow], list[Any]] = {}
        self._owned: dict[tuple[type[GameRow], str], dict[int, list[Any]]] = defaultdict(dict)

    def query(self, model: type[Row]) -> models.QuerySet[Row]:
        """The campaign's stored rows, for lists and history. They are not part of the working set."""
        return model._default_manager.filter(campaign_id=self.campaign_id)

    def get(self, model: type[Row], pk: int) -> Row | None:
        return self.many(model, [pk]).get(pk)

    def many(self, model: type[Row], pks: Iterable[int]) -> dict[int, Row]:
        known = self._known[model]
        wanted = set(pks)
        if missing := list(filter(can_be_id, wanted - known.keys())):
            self._fetch(model, "pk", missing)
        return {pk: known[pk] for pk in wanted if pk in known}

    def rows(self, model: type[Row], **owner: GameRow) -> list[Row]:
        """The live rows of a table, or with `ship=ship` those of one owner, in the model's order.

        Asking for one owner's rows loads those of every such owner at hand, so a loop costs one query.
        To move a row to another owner, remove it and add a new one.
        """
        return self._held(model, owner).copy()

    def one(self, model: type[Row], **owner: GameRow) -> Row | None:
        """The owner's one live row, if it has one."""
        found = self._held(model, owner)
        return found[0] if found else None

    def _held(self, model: type[Row], owner: dict[str, GameRow]) -> list[Row]:
        # The clock asks this many times for each ship and month.
        if owner:
            ((name, row),) = owner.items()
            found = self._owned[model, name].get(row.pk)
            if found is None:
                found = self._load_owned(model, name, row)
        elif (found := self._whole.get(model)) is None:
            found = self._whole[model] = self._fetch(model)
        if found and model.LIVE:
            for name, value in model.LIVE.items():
                found = [row for row in found if getattr(row, name) == value]
        return found

    def load(self, queryset: models.QuerySet[Row]) -> list[Row]:
        """Bring a query's rows into the working set; those already there keep their unsaved changes."""
        return self.adopt(queryset.model, fetch(queryset))

    def adopt(self, model: type[Row], stored: list[Row]) -> list[Row]:
        known, held, fresh = self._known[model], [], []
        key = model._meta.pk.attname
        for row in stored:
            if (found := known.get(row.__dict__[key])) is None:
                self._admit(found := row)
                fresh.append(row)
            held.append(found)
        for link in _links(model) if fresh else ():
            pks = [row.__dict__[link.attname] for row in fresh]
            targets = self.many(link.related_model, pks)
            for row, pk in zip(fresh, pks, strict=True):
                row._state.fields_cache[link.name] = targets.get(pk)
        return held

    def _admit(self, row: GameRow) -> None:
        self._known[type(row)][row.pk] = row

    def _lists_holding(self, row: GameRow) -> list[list[Any]]:
        model = type(row)
        lists = [
            self._owned[model, link.name].get(getattr(row, link.attname))
            for link in _links(model)
            if (model, link.name) in self._owned
        ]
        return [found for found in (self._whole.get(model), *lists) if found is not None]

    def _fetch(self, model: Any, by: str | None = None, ids: Iterable[int] = ()) -> list[Any]:
        return self.adopt(model, _select(model, by).rows(campaign=self.campaign_id, ids=list(ids)))

    def _load_owned(self, model: type[Row], name: str, owner: GameRow) -> list[Row]:
        by_owner = self._owned[model, name]
        owners = ({owner.pk} | self._known[type(owner)].keys()) - by_owner.keys()
        by_owner.update({pk: [] for pk in owners})
        found = self._whole.get(model)
        if found is None:
            found = self._fetch(model, name, owners)
        for row in found:
            if (pk := getattr(row, f"{name}_id")) in owners:
                by_owner[pk].append(row)
        return by_owner[owner.pk]
