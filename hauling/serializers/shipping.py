"""A world's shipping, in and out."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, IntegerField, MoneyField, Order
from hauling.models import Shipping
from hauling.rules import MOST_FRICTION, STARPORT_CLASSES

MOST_GOODS = 200


class StarportClassField(ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value("_".join(data.split()) if isinstance(data, str) else data)


def starport_class_field(**arguments: Any) -> StarportClassField:
    return StarportClassField(
        STARPORT_CLASSES, label="Starport class", allow_null=True, style={"blank": "Not set"}, **arguments
    )


def friction_field(**arguments: Any) -> IntegerField:
    return IntegerField(label="Friction", min_value=0, max_value=MOST_FRICTION, allow_null=True, **arguments)


class CargoListRowSerializer(serializers.Serializer):
    name = serializers.CharField(label="Goods", max_length=100)
    value = MoneyField(label="Value a ton", max_value=10**9)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A PATCH makes every field optional, even within a row.
        if missing := self.fields.keys() - attrs.keys():
            raise serializers.ValidationError(dict.fromkeys(missing, "Goods need a name and a value a ton."))
        return attrs


class ShippingSerializer(Order):
    """Null, or an empty list, goes back to what the UWP and the house rules give."""

    starport_class = starport_class_field()
    friction = friction_field(
        help_text="It comes off every roll of the load board. Blank for the campaign's."
    )
    cargo_list = serializers.ListField(
        child=CargoListRowSerializer(), max_length=MOST_GOODS, help_text="Empty for the campaign's."
    )

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        world: Any = self.instance
        own = self.game.one(Shipping, world=world) or Shipping()
        return {"starport_class": own.starport_class, "friction": own.friction, "cargo_list": own.cargo_list}
