from typing import Any

from rest_framework import serializers

from campaigns.access.addresses import outside_url
from campaigns.access.models import PlayerLink
from campaigns.core import house_rules, presets
from campaigns.core.calendar_fields import CalendarChoice, CalendarDefinition, calendar_data
from campaigns.core.fields import ChoiceField, DateField, IntegerField, Order, Owned
from campaigns.core.game import Game
from campaigns.core.models import Campaign
from campaigns.core.paging import MOST_ROWS, PAGE_ROWS
from campaigns.core.registry import subsystems
from campaigns.core.serializers import HouseRulesField, SubsystemsField
from campaigns.fleet.models import Character, Ship

CALENDAR = {"section": "Calendar"}


class NewCampaignOrder(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    preset = ChoiceField(
        [(name, f"{game['title']}: {game['summary']}") for name, game in presets.presets().items()],
        help_text="A starting set of house rules. Every one of them can be changed later.",
    )
    calendar = CalendarChoice(required=False, style={**CALENDAR, "blank": "The preset's"})
    start_date = serializers.CharField(
        required=False, max_length=100, help_text="Blank for the calendar's first day.", style=CALENDAR
    )
    own_calendar = CalendarDefinition(required=False, style={"hidden": True})
    subsystems = SubsystemsField(required=False, style={"hidden": True})
    house_rules = HouseRulesField(default=dict, style={"hidden": True})

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        preset = attrs["preset"]
        calendar = attrs.get("own_calendar") or attrs.get("calendar") or presets.presets()[preset]["calendar"]
        return {
            "name": attrs["name"],
            "preset": preset,
            "calendar": calendar_data(calendar, attrs.get("start_date")),
            "subsystems": attrs.get("subsystems", presets.subsystems_of(preset)),
            "house_rules": HouseRulesField().applied_to(preset, {}, attrs["house_rules"]),
        }


class CampaignSerializer(serializers.ModelSerializer):
    date = serializers.SerializerMethodField()
    day = serializers.IntegerField(source="state.day", read_only=True)
    calendar = serializers.CharField(source="state.calendar.name", read_only=True)
    subsystems = serializers.SerializerMethodField()
    house_rules = HouseRulesField(
        source="state.house_rules", read_only=True, help_text="What differs from the preset."
    )

    class Meta:
        model = Campaign
        fields = (
            "id",
            "name",
            "preset",
            "date",
            "day",
            "revision",
            "calendar",
            "subsystems",
            "house_rules",
            "own_dice",
        )
        read_only_fields = ("preset", "revision")

    def get_date(self, campaign: Campaign) -> str:
        return Game(campaign).date()

    def get_subsystems(self, campaign: Campaign) -> list[str]:
        return [app.label for app in subsystems() if Game(campaign).is_on(app)]


class CampaignChange(serializers.Serializer):
    name = serializers.CharField(max_length=100, required=False)
    own_dice = serializers.BooleanField(required=False)
    subsystems = SubsystemsField(required=False)
    house_rules = HouseRulesField(required=False)


class HouseRulesSerializer(serializers.Serializer):
    """Every house rule in force, by app."""

    def get_fields(self) -> dict[str, serializers.Field]:
        apps = house_rules.apps_with_rules()
        return {app.label: house_rules.serializer(app, required=not app.subsystem) for app in apps}

    def to_representation(self, shown: dict[str, Any]) -> dict[str, Any]:
        return shown


class LinkOrder(Order):
    ship = Owned(Ship, required=False, allow_null=True)
    character = Owned(Character, required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs.get("ship")) == bool(attrs.get("character")):
            raise serializers.ValidationError("A link is to one ship or one character: give one of the two.")
        return {"subject": attrs.get("ship") or attrs["character"]}


class LinkSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    ship = serializers.SerializerMethodField()
    character = serializers.SerializerMethodField()
    url = serializers.SerializerMethodField()

    def get_ship(self, link: PlayerLink) -> int | None:
        return link.subject_id if link.subject_kind == Ship.SHIP else None

    def get_character(self, link: PlayerLink) -> int | None:
        return link.subject_id if link.subject_kind == Ship.CHARACTER else None

    def get_url(self, link: PlayerLink) -> str:
        return outside_url(self.context["request"], link.get_absolute_url())


class UpcomingSerializer(Order):
    date = DateField(source="day")
    account = serializers.IntegerField(source="subject.pk")
    text = serializers.CharField()
    amount = serializers.IntegerField(allow_null=True, help_text="A bill is negative.")
    secret = serializers.BooleanField()


class EventFilters(Order):
    ship = Owned(Ship, required=False)
    character = Owned(Character, required=False)
    action = serializers.IntegerField(required=False, min_value=0, max_value=10**9)
    inbox = serializers.BooleanField(default=False, help_text="Only those that still need the referee.")


class TokenOrder(serializers.Serializer):
    name = serializers.CharField(label="What it is for", max_length=100)
    campaign_id = serializers.ChoiceField(
        [], label="Campaign", required=False, style={"blank": "All of mine"}
    )
    read_only = serializers.BooleanField(label="It can only read", default=True)  # type: ignore[assignment]


class Window(serializers.Serializer):
    skip = IntegerField(default=0, min_value=0)
    limit = IntegerField(default=PAGE_ROWS, min_value=1, max_value=MOST_ROWS)
