from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import DateField, IntegerField, MoneyField, Order, RowSerializer
from campaigns.doors.fitting import Fields, restyle
from ports.models import Damage
from ports.rules import PortRules
from ports.selectors.business import repair_quote

MOST_POINTS = 10_000
LONGEST_REPAIR_WEEKS = 5200


class DamageSerializer(RowSerializer):
    class Meta:
        model = Damage
        fields = ("id", "ship", "component", "points", "destroyed", "core", "under_repair")
        read_only_fields: tuple[str, ...] = ("ship", "under_repair")
        extra_kwargs = {"points": {"max_value": MOST_POINTS}}

    def fit(self, fields: Fields) -> None:
        house = self.game.rules(PortRules)
        restyle(fields, "component", suggestions=house.components)
        fields["core"].label = f"It is the {house.core_name}, without which the ship cannot leave"


class NewDamageOrder(DamageSerializer):
    class Meta(DamageSerializer.Meta):
        read_only_fields = ("under_repair",)


class PortQuoteSerializer(Order):
    cost = serializers.IntegerField()
    weeks = serializers.IntegerField()


class RepairOrder(Order):
    cost = MoneyField(required=False, allow_null=True, help_text="Blank for the yard's quote.")
    weeks = IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=LONGEST_REPAIR_WEEKS,
        help_text="With 0, the work is done at once.",
    )

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        ship: Any = self.instance
        quote = repair_quote(self.game, ship)
        return quote._asdict() if quote else {}


class RepairSerializer(Order):
    cost = serializers.IntegerField()
    ready = DateField(source="ready_day")


class RefundOrder(Order):
    refund = MoneyField(default=0, help_text="What the yard gives back.")
