"""Wounds, tasks, leads and specialists."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import (
    ChoiceField,
    DateField,
    IntegerField,
    MoneyField,
    Order,
    Owned,
    RowSerializer,
)
from campaigns.fleet import selectors as fleet
from campaigns.fleet.models import Character, Ship
from campaigns.fleet.rules import FleetRules, monthly_salary
from campaigns.worlds.fields import WorldField
from ports.models import Candidate, Lead, Task, Wound
from ports.rules import PortRules
from ports.selectors.business import weekly_wage

HIGHEST_SEVERITY = 20


class ByShip(Order):
    ship = Owned(Ship, required=False)


class ByCharacter(Order):
    character = Owned(Character, required=False)


class WoundSerializer(RowSerializer):
    severity = IntegerField(min_value=1, max_value=HIGHEST_SEVERITY)

    class Meta:
        model = Wound
        fields = ("id", "character", "severity", "name", "violent")
        read_only_fields: tuple[str, ...] = ("character",)


class NewWoundOrder(WoundSerializer):
    class Meta(WoundSerializer.Meta):
        read_only_fields = ()


class PortTaskSerializer(RowSerializer):
    task = ChoiceField(Task.Kind.choices, source="kind")
    ends = DateField(source="due_day")

    class Meta:
        model = Task
        fields = ("id", "character", "ship", "world", "task", "skill", "ends")


class TaskOrder(Order):
    task = ChoiceField(Task.Kind.choices, style={"reload": True})
    skill = serializers.CharField(
        max_length=60,
        default="",
        allow_blank=True,
        help_text="To hire, the specialist's skill. To seek, one of the seeker's own to add to the throw.",
    )
    world = WorldField(
        label="Ashore at", required=False, allow_null=True, help_text="For a patient who is not with a ship."
    )

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        character: Any = self.instance
        if self.context.get("from_page") and character:
            task = getattr(self, "initial_data", self.context.get("chosen", {})).get("task", Task.Kind.SEEK)
            self._fit_form(fields, character, task)
        return fields

    def _fit_form(self, fields: dict[str, serializers.Field], character: Character, task: str) -> None:
        if task != Task.Kind.HEAL or (fleet.post_of(self.game, character) and not character.away):
            del fields["world"]
        skill = fields["skill"]
        if task == Task.Kind.HEAL:
            del fields["skill"]
        elif task == Task.Kind.HIRE:
            skill.help_text = "The specialist's skill."
            posts = self.game.rules(FleetRules).posts
            skill.style["suggestions"] = [post.skills[0] for post in posts if post.skills]
        else:
            skill.help_text = "If you allow it, one of their own to add to the throw."
            skill.style["suggestions"] = sorted(character.skills)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["task"] == Task.Kind.HIRE and not attrs.get("skill"):
            raise serializers.ValidationError({"skill": "Name the skill that the specialist should have."})
        return attrs


class LeadSerializer(RowSerializer):
    world = WorldField(
        label="Where it lies", required=False, allow_null=True, help_text="A crew there finds it first."
    )
    ship = Owned(
        Ship, label="Found by", required=False, allow_null=True, style={"blank": "Nobody yet: it is a secret"}
    )
    found = DateField(source="found_day", read_only=True, allow_null=True)

    class Meta:
        model = Lead
        fields = ("id", "text", "world", "ship", "found", "referee_notes")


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

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        if self.context.get("from_page") and not self.game.rules(FleetRules).posts:
            fields["salary"].style = {"section": "A salary instead"}
        return fields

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
