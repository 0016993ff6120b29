from collections.abc import Mapping
from typing import Any, get_args

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, DateField, IntegerField, Order, Owned
from campaigns.doors.fitting import Fields, hide
from campaigns.fleet import selectors
from campaigns.fleet.hooks import Fuel
from campaigns.fleet.rules import LONGEST_TRIP, FleetRules
from campaigns.worlds.fields import HexField, WorldField
from campaigns.worlds.models import Sector

BY_HEX = {"section": "A hex instead"}


def days_field(help_text: str, label: str = "Days") -> IntegerField:
    return IntegerField(label=label, required=False, min_value=1, max_value=LONGEST_TRIP, help_text=help_text)


class VoyageSerializer(Order):
    to = serializers.IntegerField(source="world_id", allow_null=True)
    sector = serializers.IntegerField(source="sector_id", allow_null=True)
    hex = serializers.CharField(help_text="If it is bound for an empty hex.")
    departed = DateField(source="departure_day")
    arrives = DateField(source="arrival_day")
    secret = serializers.BooleanField(help_text="A misjump that the players do not know of.")


class WhereOrder(Order):
    to = WorldField(required=False, allow_null=True)
    hex = HexField(required=False, allow_blank=True, style={**BY_HEX, "placeholder": "1910"})
    sector = Owned(Sector, required=False, allow_null=True, style={**BY_HEX, "blank": "The same"})

    def fit(self, fields: Fields) -> None:
        if self.game.rules(FleetRules).travel == "lanes":
            hide(fields, "hex", "sector")
        elif len(self.game.rows(Sector)) < 2:
            hide(fields, "sector")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("to") and attrs.get("hex"):
            raise serializers.ValidationError({"hex": "Name a world or a hex, not both."})
        if attrs.get("sector") and not attrs.get("to") and not attrs.get("hex"):
            raise serializers.ValidationError({"hex": f"Name a hex of {attrs['sector']}."})
        return attrs


class PlaceOrder(WhereOrder):
    days = days_field("For a ship that is already on its way. Blank for at once.", "Days until it is there")


class FuelOrder(Order):
    fuel = ChoiceField(get_args(Fuel), default="refined")


class DepartOrder(WhereOrder, FuelOrder):
    days = days_field("Blank for the usual time. With a number, any distance will do.")
    overrule = serializers.BooleanField(label="Leave even if something holds the ship", default=False)

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        if not self.game.rules(FleetRules).by_jump:
            hide(fields, "fuel")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("to") and not attrs.get("hex"):
            raise serializers.ValidationError({"to": "Name the world that the ship is bound for."})
        return super().validate(attrs)


class RedirectOrder(WhereOrder):
    days = days_field("Blank keeps the day of arrival.", "Days from today")
    secret = serializers.BooleanField(
        label="Keep it from the players until the ship arrives",
        required=False,
        help_text="Left out, a secret voyage stays secret.",
    )

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        fields["to"].help_text = "Blank keeps the destination."
        fields["secret"].help_text = (
            "This is how to make a misjump." if self.game.rules(FleetRules).by_jump else ""
        )

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        ship: Any = self.instance
        voyage = selectors.voyage(self.game, ship)
        return {"secret": bool(voyage and voyage.secret)}


class CostSerializer(serializers.Serializer):
    amount = serializers.IntegerField()
    category = serializers.CharField()
    memo = serializers.CharField()


class QuoteSerializer(serializers.Serializer):
    to = serializers.IntegerField(source="trip.destination.pk")
    name = serializers.CharField(source="trip.destination.name")
    by = serializers.CharField(source="trip.by", help_text="jump, parsec, lane, or local within one hex.")
    days = serializers.IntegerField(source="trip.days")
    parsecs = serializers.IntegerField(source="trip.parsecs", allow_null=True)
    hours = serializers.IntegerField(source="trip.hours", allow_null=True)
    cost = serializers.IntegerField()
    costs = CostSerializer(many=True)
