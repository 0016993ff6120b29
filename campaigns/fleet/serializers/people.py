from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core.fields import (
    ChoiceField,
    DateField,
    InGame,
    IntegerField,
    MoneyField,
    Order,
    RowSerializer,
)
from campaigns.core.models import Subject
from campaigns.doors.fitting import Fields, hide, restyle
from campaigns.fleet import rules, selectors
from campaigns.fleet.models import Character, CrewPost, Ship
from campaigns.fleet.rules import FleetRules
from campaigns.ledger.fields import AccountField

MOST_SKILLS = 100


@extend_schema_field({"type": "object", "additionalProperties": {"type": "integer"}})
class SkillsField(InGame, serializers.Field):
    """Levels by name, or typed as `Pilot-2, Broker-1`."""

    allow_blank = True

    def __init__(self, **style: Any) -> None:
        super().__init__(required=False, style=style)

    def as_text(self, skills: Mapping[str, int]) -> str:
        return rules.write_skills(skills, self.game.rules(FleetRules))

    def to_representation(self, value: Any) -> Any:
        return value

    def to_internal_value(self, data: Any) -> dict[str, int]:
        if not isinstance(data, str | Mapping):
            raise serializers.ValidationError("Give skills like Pilot-2, Broker-1.")
        pairs = rules.parse_skills(data) if isinstance(data, str) else list(data.items())
        if len(pairs) > MOST_SKILLS:
            raise serializers.ValidationError(f"A character can have at most {MOST_SKILLS} skills.")
        names, levels = (
            serializers.CharField(max_length=60),
            IntegerField(min_value=0, max_value=rules.HIGHEST_SKILL),
        )
        skills: dict[str, int] = {}
        for name, level in pairs:
            try:
                name, level = names.run_validation(name), levels.run_validation(level)
            except serializers.ValidationError as error:
                raise serializers.ValidationError(
                    f"“{name[:60]}-{level}” is not a skill with a level from 0 to {rules.HIGHEST_SKILL}."
                ) from error
            if rules.skill_level(skills, [name]) is not None:
                raise serializers.ValidationError(f"{name} is listed twice.")
            skills[name] = level
        return skills


class SubjectSerializer(RowSerializer):
    id = serializers.IntegerField(read_only=True)
    account = serializers.IntegerField(source="pk", read_only=True)
    cash = serializers.SerializerMethodField()
    retired = DateField(source="retired_day", read_only=True, allow_null=True)

    def get_cash(self, subject: Subject) -> int:
        return self.game.cash(subject)


def in_service_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        label="Already in service",
        default=False,
        write_only=True,
        help_text="For moving an old campaign in: the present month counts whole, not from today.",
    )


def personal_cash_field(label: str = "Opening cash", **style: Any) -> MoneyField:
    """Null, which is what a blank box sends, asks for the usual sum."""
    return MoneyField(
        label=label,
        signed=True,
        required=False,
        allow_null=True,
        write_only=True,
        help_text="Null gives a PC the usual sum, and an NPC nothing.",
        style={"placeholder": "usual", **style},
    )


def usual_cash(order: Order) -> str:
    return f"{order.game.money(order.game.rules(FleetRules).pc_cash)} for a PC, and nothing for an NPC"


class CharacterSerializer(SubjectSerializer):
    soc = IntegerField(label="Social standing", min_value=1, max_value=rules.HIGHEST_SOC, required=False)
    skills = SkillsField()

    class Meta:
        model = Character
        fields: tuple[str, ...] = (
            *("id", "account", "cash", "retired", "name", "kind", "soc", "skills"),
            *("away", "ship_pays_living", "referee_notes"),
        )

    def fit(self, fields: Fields) -> None:
        house = self.game.rules(FleetRules)
        restyle(fields, "skills", placeholder=house.skills_example)
        if not house.social_standing:
            hide(fields, "soc")


class NewCharacterOrder(CharacterSerializer):
    opening_cash = personal_cash_field()
    in_service = in_service_field()

    class Meta(CharacterSerializer.Meta):
        fields = (
            *("name", "kind", "soc", "skills", "opening_cash"),
            *("away", "ship_pays_living", "in_service", "referee_notes"),
        )

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        fields["opening_cash"].help_text = f"Blank is {usual_cash(self)}."


class OtherCharacter(AccountField):
    """Any character but the one whom the action is about."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(Character, **arguments)

    def options(self) -> list[Any]:
        about = self.parent.instance
        return [other for other in super().options() if other != getattr(about, "character", about)]


class RetirementOrder(Order):
    heir = OtherCharacter(
        label="Their shares go to",
        required=False,
        allow_null=True,
        help_text="Shares that they keep go on drawing dividends.",
        style={"blank": "Nobody: they keep them"},
    )

    def fit(self, fields: Fields) -> None:
        character: Any = self.instance
        if not selectors.holdings(self.game, character):
            hide(fields, "heir")


class CrewSerializer(RowSerializer):
    class Meta:
        model = CrewPost
        fields: tuple[str, ...] = ("id", "ship", "character", "role", "salary", "pay_period", "extra")
        read_only_fields: tuple[str, ...] = ("ship", "character")

    def fit(self, fields: Fields) -> None:
        house = self.game.rules(FleetRules)
        restyle(fields, "role", suggestions=[post.role for post in house.posts])
        if not house.posts:
            fields["salary"].help_text = "Blank for none."

    def to_representation(self, post: CrewPost) -> dict[str, Any]:
        return {**super().to_representation(post), "salary": selectors.pay(self.game, post)}


class Unposted(AccountField):
    def options(self) -> list[Any]:
        return selectors.unposted(self.game)


class HireOrder(CrewSerializer):
    """An existing `character`, or the `name` and the rest of a new one."""

    NEWCOMER = ("name", "kind", "skills", "opening_cash")

    ship = AccountField(Ship)
    character = Unposted(Character, label="Who", required=False, style={"blank": "Someone new"})
    name = serializers.CharField(label="Name, if new", required=False, max_length=100)
    kind = ChoiceField(Character.Kind.choices, required=False)
    skills = SkillsField()
    opening_cash = personal_cash_field()
    in_service = in_service_field()

    class Meta(CrewSerializer.Meta):
        fields = (
            *("ship", "character", "name", "kind", "skills", "opening_cash"),
            *("role", "salary", "pay_period", "extra", "in_service"),
        )
        read_only_fields = ()

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        fields["opening_cash"].help_text = f"Blank is {usual_cash(self)}."
        restyle(fields, "skills", placeholder=self.game.rules(FleetRules).skills_example)
        if "character" in self.context.get("chosen", {}):
            hide(fields, *self.NEWCOMER)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        newcomer = {name: attrs.pop(name) for name in self.NEWCOMER if name in attrs}
        if "character" not in attrs:
            if "name" not in newcomer:
                raise serializers.ValidationError({"character": "Choose a character, or name a new one."})
            return {**attrs, "newcomer": newcomer}
        if typed := [name for name in ("name", "skills", "opening_cash") if newcomer.get(name)]:
            raise serializers.ValidationError(
                {typed[0]: f"This is for someone new: leave it blank to sign on {attrs['character']}."}
            )
        return attrs
