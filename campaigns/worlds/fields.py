"""Serializer fields for worlds, hexes and UWPs."""

import re
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core.fields import Owned
from campaigns.core.models import Subject
from campaigns.core.words import listed
from campaigns.worlds import hexes, selectors, uwp
from campaigns.worlds.models import World

SUGGESTIONS = "worlds/suggestions/"


class WorldField(Owned):
    """A world: by id in the API, and by a few letters of its name, or its hex, on a page."""

    def __init__(self, **arguments: Any) -> None:
        style = {
            "lookup": SUGGESTIONS,
            "placeholder": "Type a few letters",
            **arguments.pop("style", {}),
        }
        arguments.pop("queryset", None)
        super().__init__(World, style=style, **arguments)

    def bind(self, field_name: str, parent: Any) -> None:
        super().bind(field_name, parent)
        if ship := self._ship_concerned():
            self.style = {**self.style, "lookup": f"{SUGGESTIONS}?ship={ship}"}

    def _ship_concerned(self) -> int | None:
        """The ship that the form is about, so that the worlds in its range are suggested first."""
        target = getattr(self.root, "instance", None)
        # Worlds and voyages have a place too, but their ids are not a ship's.
        for row in (target, getattr(target, "ship", None)):
            if isinstance(row, Subject) and hasattr(row, "place"):
                return row.pk
        chosen = str(self.context.get("chosen", {}).get("ship", ""))
        return int(chosen[:18]) if chosen.isdecimal() else None

    def as_text(self, pk: int) -> str:
        world = self.game.get(World, pk)
        return selectors.label(world) if world else ""

    def to_internal_value(self, data: Any) -> Any:
        if not (isinstance(data, str) and self.context.get("from_page")):
            return super().to_internal_value(data)
        typed = data.replace("\0", "").strip()[:300]
        found = selectors.named(self.game, typed)
        typed = " ".join(typed.split())
        found = found or self.game.load(selectors.worlds(self.game, search=typed)[:20])
        if not found:
            raise serializers.ValidationError(f"No world is called “{typed}”: add it under Worlds first.")
        if len(found) > 1:
            labels = listed(map(selectors.label, found))
            raise serializers.ValidationError(f"“{typed}” fits {labels}: choose one as you type.")
        return found[0]


class HexField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        try:
            typed = super().to_internal_value(data)
            # A spreadsheet drops the zero of 0304.
            return "{:02}{:02}".format(*hexes.parse_hex(typed.zfill(4) if len(typed) == 3 else typed))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error


class UwpField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        try:
            return uwp.tidy(super().to_internal_value(data))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error


@extend_schema_field({"type": "array", "items": {"type": "string"}, "example": ["Ag", "Ni"]})
class TradeCodesField(serializers.Field):
    """A list of codes, or on a page `Ag Ni`, or `none`."""

    def as_text(self, codes: list[str]) -> str:
        return " ".join(codes) or "none"

    def to_representation(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    def to_internal_value(self, data: Any) -> list[str]:
        typed = re.findall(r"[^\s,;]+", data) if isinstance(data, str) else data
        if not isinstance(typed, list):
            raise serializers.ValidationError("Give a list of trade codes, like Ag and Ni.")
        codes = {str(code).strip().title() for code in typed} - {"None", "-"}
        if unknown := codes - uwp.TRADE_CODES.keys():
            raise serializers.ValidationError(
                f"“{min(unknown)[:20]}” is not a trade code. They are {', '.join(uwp.TRADE_CODES)}."
            )
        return sorted(codes)
