"""Choosing a ship or a character: from a list in a small campaign, and by typing its name in a large one."""

import re
from collections import Counter
from typing import Any

from django.db.models.functions import Lower
from rest_framework import serializers

from campaigns.core.fields import Owned
from campaigns.core.game import Game
from campaigns.core.models import Subject
from campaigns.core.words import listed

LONGEST_LIST = 30
MOST_SUGGESTED = 12


def holders(game: Game, model: Any, **lookup: Any) -> list[tuple[str, Subject]]:
    """The first few in service that match, ships first, each with a text that tells it from its namesakes."""
    matching = game.query(model).filter(retired_day=None, **lookup)
    found = list(matching.order_by("-subject_kind", Lower("name"), "number")[:MOST_SUGGESTED])
    uses = Counter(holder.name.lower() for holder in found)
    return [(_numbered(holder) if uses[holder.name.lower()] > 1 else holder.name, holder) for holder in found]


def _numbered(holder: Subject) -> str:
    return f"{holder} (no. {holder.number})"


class AccountField(Owned):
    """A `Subject`, `Ship` or `Character`. The API always takes its id."""

    def __init__(self, model: Any = Subject, **arguments: Any) -> None:
        style = arguments.pop("style", {})
        typing = {
            "lookup": f"accounts/suggestions/?kind={model._meta.model_name}",
            "placeholder": style.get("blank", "Type a few letters"),
        }
        super().__init__(model, style={**typing, **style}, **arguments)

    @property
    def is_typed(self) -> bool:
        one_of_many = isinstance(self.parent, serializers.ManyRelatedField)
        on_a_page = self.context.get("from_page") and not one_of_many
        return bool(on_a_page) and self.game.state.subjects_made > LONGEST_LIST

    def options(self) -> list[Any]:
        return sorted(super().options(), key=lambda holder: not holder.is_ship)

    def as_text(self, pk: int) -> str:
        holder = self.game.get(self.model, pk)
        if holder is None:
            return ""
        namesakes = holders(self.game, self.model, name__iexact=holder.name)
        return str(holder) if [found.pk for _, found in namesakes] == [pk] else _numbered(holder)

    def to_internal_value(self, data: Any) -> Any:
        typed = isinstance(data, str) and self.is_typed
        return super().to_internal_value(self._named(data.replace("\0", "").strip()[:200]) if typed else data)

    def _named(self, typed: str) -> int:
        found = holders(self.game, self.model, name__iexact=typed)
        if not found and (numbered := re.fullmatch(r"(.*) \(no\. ([0-9]{1,9})\)", typed)):
            same = self.game.query(self.model).filter(name__iexact=numbered[1], number=numbered[2])
            found = [(typed, holder) for holder in same]
        found = found or holders(self.game, self.model, name__icontains=typed)
        if not found:
            noun = "ship or character" if self.model is Subject else self.model._meta.verbose_name
            raise serializers.ValidationError(f"No {noun} is called “{typed}”.")
        if len(found) > 1:
            texts = listed(text for text, _ in found)
            raise serializers.ValidationError(f"“{typed}” fits {texts}: choose one as you type.")
        return int(found[0][1].pk)
