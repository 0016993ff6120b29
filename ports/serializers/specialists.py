from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import (
    IntegerField,
    MoneyField,
    Order,
    RowSerializer,
)
from campaigns.doors.fitting import Fields, restyle
from campaigns.fleet.rules import FleetRules, monthly_salary
from ports.models import Candidate
from ports.rules import PortRules
from ports.selectors.business import weekly_wage


class CandidateSerializer(RowSerializer):
    wage = serializers.SerializerMethodField(help_text="A week, for ordinary work.")

    class Meta:
        model = Candidate
        fields = ("id", "ship", "skill", "rank", "wage")

    def get_wage(self, candidate: Candidate) -> int:
        return weekly_wage(self.game, candidate.rank)


class TakeOnOrder(Order):
    name = serializers.CharField(max_length=100)
    role = serializers.CharField(label="Post", max_length=60, required=False, allow_blank=True)
    rank = IntegerField(min_value=1, required=False, help_text="At most the rank that was found.")
    multiplier = IntegerField(
        label="Wage times", min_value=1, default=1, help_text="More than 1 for special or dangerous work."
    )
    salary = MoneyField(
        label="Monthly salary", required=False, allow_null=True, help_text="In place of the weekly wage."
    )

    def fit(self, fields: Fields) -> None:
        if not self.game.rules(FleetRules).posts:
            restyle(fields, "salary", section="A salary instead")

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        candidate: Any = self.instance
        house, skill = self.game.rules(FleetRules), candidate.skill.casefold()
        for post in house.posts:
            if post.salary and skill in map(str.casefold, [post.role, *post.skills]):
                salary = monthly_salary(post.role, dict.fromkeys(post.skills, candidate.rank), house)
                return {"rank": candidate.rank, "role": post.role, "salary": salary}
        return {"rank": candidate.rank, "role": "specialist"}

    def validate_rank(self, rank: int) -> int:
        candidate: Any = self.instance
        if rank > candidate.rank:
            raise serializers.ValidationError(f"The search found nobody above rank {candidate.rank}.")
        return rank

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["multiplier"] > (most := self.game.rules(PortRules).highest_multiplier):
            raise serializers.ValidationError(
                {"multiplier": f"A specialist asks at most {most} times the wage."}
            )
        if attrs["multiplier"] > 1 and attrs.get("salary") is not None:
            raise serializers.ValidationError(
                {"salary": "Leave this blank to pay a multiple of the weekly wage."}
            )
        return attrs
