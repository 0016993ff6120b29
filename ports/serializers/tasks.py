from typing import Any

from rest_framework import serializers

from campaigns.core.fields import (
    ChoiceField,
    DateField,
    Order,
    RowSerializer,
)
from campaigns.doors.fitting import Fields
from campaigns.fleet import selectors as fleet
from campaigns.fleet.rules import FleetRules
from campaigns.worlds.fields import WorldField
from ports.models import Task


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

    def fit(self, fields: Fields) -> None:
        character: Any = self.instance
        task = getattr(self, "initial_data", self.context.get("chosen", {})).get("task", Task.Kind.SEEK)
        if task != Task.Kind.HEAL or (fleet.post_of(self.game, character) and not character.away):
            del fields["world"]
        skill = fields["skill"]
        if task == Task.Kind.HEAL:
            del fields["skill"]
        elif task == Task.Kind.HIRE:
            skill.help_text = "The specialist's skill."
            skill.style["suggestions"] = [
                post.skills[0] for post in self.game.rules(FleetRules).posts if post.skills
            ]
        else:
            skill.help_text = "If you allow it, one of their own to add to the throw."
            skill.style["suggestions"] = sorted(character.skills)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["task"] == Task.Kind.HIRE and not attrs.get("skill"):
            raise serializers.ValidationError({"skill": "Name the skill that the specialist should have."})
        return attrs
