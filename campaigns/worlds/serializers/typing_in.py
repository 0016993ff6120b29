from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import IntegerField, Order, Owned
from campaigns.worlds.fields import HexField, UwpField
from campaigns.worlds.hooks import WORLD_TRAITS
from campaigns.worlds.models import Sector
from campaigns.worlds.rules import WorldRules
from campaigns.worlds.serializers.lanes import LONGEST_LANE, LaneSerializer
from campaigns.worlds.serializers.wording import Worded
from campaigns.worlds.serializers.worlds import WorldSerializer, only_sector

MOST_TYPED = 100
# The form adds one more.
_BLANK_ROWS: list[dict[str, Any]] = [{}] * 5


def _traits(order: Order) -> dict[str, Any]:
    """The subsystems' own inputs for a new world. A page of Traveller's leaves them to the UWP."""
    game = order.context.get("game")
    if game and order.context.get("from_page") and game.rules(WorldRules).traveller_terms:
        return {}
    kept = WORLD_TRAITS(game) if game else [reply(None) for _, reply in WORLD_TRAITS.answers]
    return {name: field for traits in kept for name, field in traits.fields.items()}


class NewWorldOrder(WorldSerializer):
    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        first = {name: fields[name] for name in ("name", "sector", "hex")}
        return first | _traits(self) | fields


class WorldRowOrder(Worded):
    TRAVELLER_ONLY = ("uwp",)
    HEXES_ONLY = ("hex",)

    name = serializers.CharField(max_length=100, style={"size": 16})
    hex = HexField(required=False, allow_blank=True, style={"size": 4, "placeholder": "0304"})
    uwp = UwpField(label="UWP", required=False, allow_blank=True, style={"size": 9})

    def get_fields(self) -> dict[str, Any]:
        traits = _traits(self)
        for field in traits.values():
            field.style = {**field.style, "size": 4}
        return super().get_fields() | traits


def _typed_rows(row: Order, if_none: str) -> serializers.ListField:
    return serializers.ListField(
        child=row, allow_empty=False, max_length=MOST_TYPED, error_messages={"empty": if_none}
    )


class WorldsOrder(Worded):
    sector = Owned(Sector, required=False, allow_null=True)
    worlds = _typed_rows(WorldRowOrder(), "Give at least one world a name.")

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"worlds": _BLANK_ROWS, **only_sector(self.game)}


class WorldsSerializer(Order):
    worlds = WorldSerializer(many=True)


class LaneRowOrder(Order):
    a = serializers.CharField(label="From", max_length=300, help_text="A world's name.", style={"size": 16})
    b = serializers.CharField(label="To", max_length=300, help_text="A world's name.", style={"size": 16})
    hours = IntegerField(min_value=1, max_value=LONGEST_LANE, style={"size": 5})


class LanesOrder(Order):
    lanes = _typed_rows(LaneRowOrder(), "Fill in at least one lane.")

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"lanes": _BLANK_ROWS}


class LanesSerializer(Order):
    lanes = LaneSerializer(many=True)
