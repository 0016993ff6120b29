from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import IntegerField, Order, Owned
from campaigns.fleet.models import Character
from campaigns.fleet.selectors import aboard
from ports.rules import PortRules
from ports.serializers.care import HIGHEST_SEVERITY
from ports.serializers.repairs import MOST_POINTS

MOST_HURT = 100
# A liner's whole crew would fill the screen, and any of them can be chosen in a row.
HANDS_OFFERED = 6


class HitOrder(Order):
    component = serializers.CharField(max_length=60, style={"size": 14})
    points = IntegerField(min_value=0, max_value=MOST_POINTS, required=False, style={"size": 4})
    destroyed = serializers.BooleanField(default=False)


class Shipmate(Owned):
    def options(self) -> list[Any]:
        ship: Any = self.root.instance
        return aboard(self.game, ship)


class InjuryOrder(Order):
    character = Shipmate(Character, label="Who")
    severity = IntegerField(min_value=1, max_value=HIGHEST_SEVERITY, style={"size": 4})
    name = serializers.CharField(
        label="What it is", max_length=100, default="", allow_blank=True, style={"size": 14}
    )


class FightOrder(Order):
    damage = serializers.ListField(child=HitOrder(), default=list, max_length=MOST_HURT)
    wounds = serializers.ListField(child=InjuryOrder(), default=list, max_length=MOST_HURT)
    violent = serializers.BooleanField(
        label="The wounds came from violence", default=True, help_text="The law may ask about them in care."
    )

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        ship: Any = self.instance
        house = self.game.rules(PortRules)
        return {
            "damage": [{"component": name} for name in (*house.components, house.core_name)],
            "wounds": [{"character": hand.pk} for hand in aboard(self.game, ship)[:HANDS_OFFERED]],
        }
