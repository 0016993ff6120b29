from typing import Any

from rest_framework import serializers

from campaigns.core.fields import DateField, IntegerField, MoneyField, Order, RowSerializer
from campaigns.doors.fitting import Fields, hide
from campaigns.fleet.models import Cargo, Passenger
from campaigns.fleet.rules import FleetRules
from campaigns.worlds.fields import WorldField

RECORDED = ("origin", "loaded", "loaded_by")


def destination_field(help_text: str) -> WorldField:
    return WorldField(required=False, allow_null=True, help_text=help_text)


class InHoldUnits(Order):
    def fit(self, fields: Fields) -> None:
        fields["tons"].label = f"{self.game.rules(FleetRules).hold_unit.capitalize()}s"


class AboardSerializer(RowSerializer):
    destination = destination_field("Landing there puts it off, and pays.")
    loaded = DateField(source="loaded_day", read_only=True)


class CargoSerializer(InHoldUnits, AboardSerializer):
    class Meta:
        model = Cargo
        fields: tuple[str, ...] = (
            *("id", "ship", "name", "tons", "cost", "destination", "pay", "notes", "every_trip"),
            *RECORDED,
        )
        read_only_fields = ("ship", "origin", "loaded_by")
        extra_kwargs: dict[str, Any] = {"notes": {"help_text": "The players can read these."}}


class LoadOrder(CargoSerializer):
    already_paid = serializers.BooleanField(
        label="Already paid for", default=False, help_text="Note the cost, but post no entry."
    )

    class Meta(CargoSerializer.Meta):
        fields = ("name", "tons", "cost", "destination", "pay", "notes", "already_paid", "every_trip")


class MailOrder(Order):
    destination = destination_field("Blank keeps it aboard, trip after trip.")


class UnloadOrder(InHoldUnits):
    tons = IntegerField(required=False, min_value=1, help_text="Blank for all of it.")
    received = MoneyField(label="Money received for it", default=0)


class PassengerSerializer(AboardSerializer):
    class Meta:
        model = Passenger
        fields: tuple[str, ...] = ("id", "ship", "name", "count", "passage", "destination", "pay", *RECORDED)
        read_only_fields = ("ship", "origin", "loaded_by")
        extra_kwargs: dict[str, Any] = {
            "count": {"min_value": 1, "label": "How many"},
            "pay": {"help_text": "For the whole party."},
        }

    def fit(self, fields: Fields) -> None:
        fields["destination"].help_text = "They leave the ship when it lands there."
        if not self.game.rules(FleetRules).by_jump:
            hide(fields, "passage")


class BoardingOrder(PassengerSerializer):
    fare = MoneyField(label="Paid now", default=0)

    class Meta(PassengerSerializer.Meta):
        fields = ("name", "count", "passage", "destination", "fare", "pay")


class PutOffOrder(Order):
    received = MoneyField(
        label="Money received", signed=True, default=0, help_text="Below zero for a refund."
    )
