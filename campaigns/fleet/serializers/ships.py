from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core.fields import ChoiceField, InGame, MoneyField, Order, Owned, RowSerializer
from campaigns.core.words import listed
from campaigns.doors.fitting import Fields, hide, restyle
from campaigns.fleet import designs, selectors
from campaigns.fleet.hooks import NEW_SHIP_SECTIONS, Section
from campaigns.fleet.models import Character, Design, Hull, Ship
from campaigns.fleet.rules import FleetRules
from campaigns.fleet.serializers.people import (
    SkillsField,
    SubjectSerializer,
    in_service_field,
    personal_cash_field,
    usual_cash,
)
from campaigns.fleet.serializers.voyages import VoyageSerializer
from campaigns.worlds.fields import WorldField
from campaigns.worlds.models import World
from campaigns.worlds.serializers.routes import LONGEST_JUMP

MOST_POSTS = 200
FEWEST_ROWS = 4
HULL_LIMITS = {"jump": {"max_value": LONGEST_JUMP}, "hyperdrive": {"min_value": Decimal("0.01")}}


class HullSerializer(Order):
    def fit(self, fields: Fields) -> None:
        shown = selectors.particulars(self.game)
        hide(fields, *(name for name in Hull.PARTICULARS if name not in shown))
        for name, label in shown.items():
            fields[name].label = label
        fields["staterooms"].help_text = "For the crew and passengers together."


class ShipSerializer(HullSerializer, SubjectSerializer):
    world = WorldField(required=False, allow_null=True, label="At world")
    voyage = VoyageSerializer(read_only=True, allow_null=True)

    class Meta:
        model = Ship
        fields: tuple[str, ...] = (
            *("id", "account", "cash", "retired", "name", "price", "age", "world", "sector", "hex", "voyage"),
            *("bookkeeping", "next_bookkeeping", *Hull.PARTICULARS, "referee_notes"),
        )
        read_only_fields = ("sector", "hex", "next_bookkeeping")
        extra_kwargs: dict[str, Any] = {
            **HULL_LIMITS,
            "age": {"max_value": 10_000},
            "bookkeeping": {"required": False},
        }

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        if self.instance:
            # Moving a ship has a form of its own.
            hide(fields, "world")
            fields["bookkeeping"].help_text = "A change takes effect when a month begins."
            if not self.game.rules(FleetRules).by_jump:
                restyle(fields, "bookkeeping", section="Bookkeeping")

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        ship: Any = self.instance
        age = int(ship.age_on(self.game.day, self.game.calendar))
        return {"age": age, "bookkeeping": ship.next_bookkeeping or ship.bookkeeping}

    def to_representation(self, ship: Any) -> dict[str, Any]:
        ship.voyage = selectors.voyage(self.game, ship)
        return {**super().to_representation(ship), "age": int(ship.age_on(self.game.day, self.game.calendar))}


class NewHandOrder(Order):
    role = serializers.CharField(label="Post", max_length=60, required=False, style={"size": 8})
    name = serializers.CharField(max_length=100, style={"placeholder": "vacant", "size": 12})
    kind = ChoiceField(Character.Kind.choices, default=Character.Kind.PC)
    skills = SkillsField(size=20)
    salary = MoneyField(required=False, allow_null=True, style={"placeholder": "usual", "size": 5})
    opening_cash = personal_cash_field("Cash", size=5)


@extend_schema_field({"type": "string", "example": "free_trader"})
class DesignField(InGame, ChoiceField):
    """A design's key or name."""

    def to_internal_value(self, data: Any) -> Any:
        if design := designs.named(self.game, str(data)):
            return design
        keys = listed(design.key for design in designs.offered(self.game))
        raise serializers.ValidationError(f"There is no such design. This campaign has {keys}.")


def new_ship_sections(game: Any) -> list[Section]:
    if game is None:
        return [section for _, reply in NEW_SHIP_SECTIONS.answers for section in reply(None)]
    return NEW_SHIP_SECTIONS.all(game)


class NewShipOrder(ShipSerializer):
    design = DesignField(
        [], required=False, help_text="Fills in whatever is left out.", style={"refill": True}
    )
    opening_cash = MoneyField(signed=True, default=0)
    in_service = in_service_field()
    crew = serializers.ListField(
        child=NewHandOrder(),
        default=list,
        max_length=MOST_POSTS,
        help_text="The name of a character who has no post signs that character on.",
        style={"needs": "name"},
    )

    class Meta(ShipSerializer.Meta):
        fields = (
            *("design", "name", "price", "age", "world", "opening_cash", "bookkeeping", "in_service"),
            *(*Hull.PARTICULARS, "referee_notes", "crew"),
        )
        extra_kwargs = {**ShipSerializer.Meta.extra_kwargs, "price": {"required": False}}

    def get_fields(self) -> Fields:
        fields = super().get_fields()
        for section in new_ship_sections(self.context.get("game")):
            fields[section.name] = section.takes(
                label=section.label, help_text=section.help, required=False, style={"optional": True}
            )
        return fields

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        restyle(fields, "bookkeeping", *Hull.PARTICULARS, "referee_notes", section="Particulars")
        if not self.game.query(World).exists():
            hide(fields, "world")
        fields["design"].help_text = ""
        fields["design"].choices = [(design.key, design.name) for design in designs.offered(self.game)]
        fields["crew"].help_text = (
            "Name those you have: the rest can sign on later. "
            f"Type skills like {self.game.rules(FleetRules).skills_example}. "
            f"Blank cash is {usual_cash(self)}. {fields['crew'].help_text}"
        )

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        ticked: dict[str, Any] = {
            section.name: {} for section in new_ship_sections(self.game) if section.usual
        }
        return self.refill({"bookkeeping": self.game.rules(FleetRules).bookkeeping, **ticked, **chosen})

    def refill(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        """What is typed so far, with the chosen design's figures, and a row for each post still vacant."""
        design = designs.named(self.game, typed.get("design", "")) or designs.offered(self.game)[0]
        crew = [hand for hand in typed.get("crew", ()) if isinstance(hand, Mapping)]
        vacant = Counter(design.posts) - Counter(hand.get("role") for hand in crew)
        crew += [{"role": role} for role in vacant.elements()]
        # The form adds one blank row of its own.
        crew += [{}] * (FEWEST_ROWS - 1 - len(crew))
        return {**typed, **design.hull, "opening_cash": design.opening_cash, "crew": crew}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "design" in attrs:
            attrs = {**attrs.pop("design").hull, **attrs}
        if "price" not in attrs:
            raise serializers.ValidationError({"price": "Give the ship's price new, or a design."})
        return attrs


class DesignSerializer(HullSerializer, RowSerializer):
    id = serializers.IntegerField(read_only=True, allow_null=True, help_text="Null for a standard design.")
    posts = serializers.ListField(child=serializers.CharField(max_length=60), max_length=MOST_POSTS)

    class Meta:
        model = Design
        fields = ("id", "key", "name", "price", "opening_cash", *Hull.PARTICULARS, "posts")
        read_only_fields = ("key",)
        extra_kwargs = HULL_LIMITS


class CopyOrder(Order):
    ship = Owned(Ship)
    name = serializers.CharField(label="Name of the design", max_length=100)

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        pk = chosen.get("ship")
        ship = self.game.get(Ship, pk) if isinstance(pk, int) else None
        return {"name": f"{ship.name[:94]} class"} if ship else {}
