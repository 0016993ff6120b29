from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import DateField, Order
from campaigns.fleet.models import Character
from campaigns.ledger.fields import AccountField
from society.rules import SocietyRules
from society.selectors.quarter import standing_of, takes_part
from society.serializers.fields import soc_field


class StandingOrder(Order):
    upkeep_soc = soc_field(
        "Lives at SOC", required=False, allow_null=True, help_text="Blank follows their own SOC as it moves."
    )
    family_soc = soc_field("Family SOC", required=False)
    valet = AccountField(
        Character, required=False, allow_null=True, help_text="Judges Art Class for them, if more skilled."
    )
    parents_unknown = serializers.BooleanField(
        required=False, help_text="Sets the family's SOC to the usual one for a foundling."
    )
    takes_part = serializers.BooleanField(
        label="Pays upkeep and rolls for standing",
        required=False,
        help_text="PCs do unless you say otherwise, and NPCs once you set anything here.",
    )

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        character: Any = self.instance
        standing = standing_of(self.game, character)
        return {
            "upkeep_soc": standing.upkeep_soc,
            "family_soc": standing.family_soc or character.soc,
            "valet": standing.valet and standing.valet.pk,
            "takes_part": takes_part(self.game, character),
        }

    def validate_upkeep_soc(self, soc: int | None) -> int | None:
        highest = self.game.rules(SocietyRules).highest_soc
        if soc and soc > highest:
            raise serializers.ValidationError(f"The upkeep table ends at SOC {highest}.")
        return soc

    def validate_valet(self, valet: Character | None) -> Character | None:
        if valet is self.instance:
            raise serializers.ValidationError(f"{valet} cannot be their own valet.")
        return valet


class ChanceSerializer(serializers.Serializer):
    soc = serializers.IntegerField()
    change = serializers.IntegerField()
    chance = serializers.FloatField(help_text="From 0 to 1.")
    exactly = serializers.CharField(source="chance", help_text="The same, as a fraction.")


class OutlookSerializer(Order):
    lived_soc = serializers.IntegerField(help_text="The SOC paid for.")
    cost = serializers.IntegerField(help_text="The upkeep due at the close.")
    modifiers = serializers.DictField(
        child=serializers.IntegerField(),
        help_text="family, upkeep, wealth, socializing, fame and punishment.",
    )
    total = serializers.IntegerField(help_text="The social modifier, or SM.")
    odds = ChanceSerializer(many=True)


class ReportSerializer(OutlookSerializer):
    soc = serializers.IntegerField()
    takes_part = serializers.BooleanField()
    family_soc = serializers.IntegerField()
    upkeep_soc = serializers.IntegerField(allow_null=True, help_text="Null follows their own SOC.")
    valet = serializers.IntegerField(allow_null=True)
    closes = DateField()
    wealth = serializers.IntegerField(help_text="Visible wealth.")
    reasons = serializers.DictField(child=serializers.CharField(), help_text="A sentence for each modifier.")
    step_up = OutlookSerializer(allow_null=True, help_text="Living one SOC higher.")
    within_means = OutlookSerializer(
        allow_null=True, help_text="The close on today's cash, if that would not pay for the SOC chosen."
    )


class SocChangeSerializer(Order):
    date = DateField(source="day")
    before = serializers.IntegerField()
    after = serializers.IntegerField()
