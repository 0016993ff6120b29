"""What the referee types to write a job, or to rule on one."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, IntegerField, MoneyField, Order, Owned
from campaigns.fleet.models import Ship
from campaigns.worlds.fields import WorldField
from hauling import complications
from hauling.rules import MOST_DAYS, MOST_PAY, MOST_TONS, HaulingRules
from hauling.selectors import carriage

MORE = {"section": "More terms"}


def days_field(**arguments: Any) -> IntegerField:
    return IntegerField(min_value=1, max_value=MOST_DAYS, **arguments)


def sum_field(**arguments: Any) -> MoneyField:
    return MoneyField(required=False, max_value=MOST_PAY, **arguments)


class SmugglingOrder(Order):
    smuggling = ChoiceField([], allow_null=True, style={"blank": "No: an honest job"})

    def get_fields(self) -> dict[str, serializers.Field]:
        fields: dict[str, Any] = super().get_fields()
        if "game" in self.context:
            multipliers = self.game.rules(HaulingRules).smuggling
            fields["smuggling"].choices = [(times, f"Yes, at ×{times} pay") for times in multipliers]
        else:
            # The schema is drawn up with no campaign, and so with no house rules.
            fields["smuggling"] = IntegerField(
                allow_null=True, required=fields["smuggling"].required, help_text="3, 4 or 5, or null."
            )
        return fields

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        # Whoever opens the form on an honest job means to change that.
        multipliers = self.game.rules(HaulingRules).smuggling if self.instance else []
        return {"smuggling": getattr(self.instance, "smuggling", None) or next(iter(multipliers), None)}


class NewJobOrder(SmugglingOrder):
    ship = Owned(Ship)
    goods = serializers.CharField(max_length=100)
    tons = IntegerField(min_value=1, max_value=MOST_TONS)
    destination = WorldField()
    rate = MoneyField(label="Rate a ton a day", required=False, max_value=10**9)
    pay = sum_field(label="Or the whole pay")
    days = days_field(label="Days allowed", required=False, help_text="Blank for the usual time.")
    value = MoneyField(
        label="Value a ton", required=False, max_value=10**9, help_text="Blank for the cargo list's."
    )
    collateral = sum_field(help_text="Blank to roll it from the value.")
    accessorial = serializers.CharField(
        required=False, allow_blank=True, max_length=60, help_text="Makes it a special job.", style=MORE
    )
    smuggling = ChoiceField([], allow_null=True, default=None, style={"blank": "No: an honest job", **MORE})

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("rate" in attrs) == ("pay" in attrs):
            raise serializers.ValidationError({"rate": "Give either a rate or the whole pay."})
        return attrs


class TermsOrder(Order):
    pay = sum_field(help_text="For delivery on time.")
    days = days_field(label="Days allowed", required=False, help_text="More days move the deadline back.")
    collateral = sum_field(help_text="It is fixed once the job is taken.")


class DeliveryOrder(Order):
    pay = sum_field(help_text="Blank for what the job has earned.")


class DelayOrder(Order):
    days = days_field()
    excused = serializers.BooleanField(label="The deadline moves too", default=False)


class RedirectOrder(Order):
    to = WorldField()
    days = days_field(label="Days allowed from today", required=False, help_text="Blank keeps the deadline.")


class LossOrder(Order):
    return_collateral = serializers.BooleanField(label="Return the collateral even so", default=False)


class ComplicationOrder(Order):
    complication = ChoiceField(complications.CHOICES, allow_null=True)

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        job: Any = self.instance
        haul = carriage.haul_of(self.game, job)
        return {"complication": (haul and haul.complication) or None}
