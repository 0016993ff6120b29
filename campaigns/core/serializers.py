import re
from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core import house_rules
from campaigns.core.calendars import LAST_YEAR
from campaigns.core.fields import DateField, IntegerField, Order, RowSerializer
from campaigns.core.models import Action
from campaigns.core.registry import subsystems

LONGEST_ADVANCE_YEARS = 100
MONTH_END = "month_end"
NEXT_EVENT = "next_event"


class AdvanceOrder(Order):
    days = IntegerField(min_value=1, required=False, style={"hidden": True})
    until = serializers.CharField(
        label="Span or date",
        style={"placeholder": "3 weeks"},
        help_text="A date, a span such as “3 weeks”, “month end” or “next event”.",
        required=False,
        max_length=100,
    )
    stop_for_referee = serializers.BooleanField(label="Stop when something needs me", default=False)

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"stop_for_referee": True}

    def validate_until(self, text: str) -> int | str:
        today, calendar = self.game.day, self.game.calendar
        word = "_".join(text.lower().split())
        if word == NEXT_EVENT:
            return NEXT_EVENT
        if word == MONTH_END:
            return calendar.month(today).last + 1
        if span := re.fullmatch(
            r"\+?_?([0-9]{1,6})_?(?:(d|w|m|q|y)(?:ay|eek|k|onth|o|uarter|ear|r)?s?)?", word
        ):
            day = self._after(int(span[1]), span[2] or "d")
        else:
            try:
                day = calendar.parse(text)
            except ValueError as error:
                raise serializers.ValidationError(f"{error} A span such as “3 weeks” works too.") from error
        if day <= today:
            raise serializers.ValidationError(
                f"It is already {self.game.date()}: name a later date, or use Undo to go back."
            )
        return day

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("days" in attrs) == ("until" in attrs):
            raise serializers.ValidationError(
                {"until": "Say how far to go: a number of days or a date, not both."}
            )
        field = "days" if "days" in attrs else "until"
        until = self.game.day + attrs.pop("days") if "days" in attrs else attrs["until"]
        if until != NEXT_EVENT:
            if until - self.game.day > LONGEST_ADVANCE_YEARS * self.game.calendar.year_days:
                raise serializers.ValidationError(
                    {field: f"An advance is at most {LONGEST_ADVANCE_YEARS} years."}
                )
            if self.game.calendar.split(until)[0] > LAST_YEAR:
                raise serializers.ValidationError({field: f"The calendar ends with the year {LAST_YEAR}."})
        return {**attrs, "until": until}

    def _after(self, count: int, unit: str) -> int:
        today, calendar = self.game.day, self.game.calendar
        if unit != "m":
            week = len(calendar.weekdays)
            return today + count * {"d": 1, "w": week, "q": 13 * week, "y": calendar.year_days}[unit]
        return calendar.months_later(today, count)


@extend_schema_field({"type": "object", "additionalProperties": {"type": "object"}})
class HouseRulesField(serializers.DictField):
    """Changes to house rules, by app and then by name. They are checked against those in force."""

    def applied_to(self, preset: str, stored: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        apps = {app.label: app for app in house_rules.apps_with_rules()}
        after = dict(stored)
        errors: dict[str, Any] = {}
        for label, values in changes.items():
            try:
                if label not in apps:
                    raise serializers.ValidationError(f"House rules are grouped under {', '.join(apps)}.")
                after[label] = house_rules.overrides_after(apps[label], preset, stored.get(label, {}), values)
            except serializers.ValidationError as error:
                errors[label] = error.detail
        if errors:
            raise serializers.ValidationError({"house_rules": errors})
        return {label: overrides for label, overrides in after.items() if overrides}


class SubsystemsField(serializers.MultipleChoiceField):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(choices=[(app.label, app.verbose_name) for app in subsystems()], **arguments)


class SettingsOrder(Order):
    """Whatever is left out stays as it is."""

    subsystems = SubsystemsField(required=False)
    house_rules = HouseRulesField(required=False, style={"hidden": True})

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"subsystems": [app.label for app in subsystems() if self.game.is_on(app)]}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "house_rules" in attrs:
            preset, stored = self.game.campaign.preset, self.game.state.house_rules
            attrs["house_rules"] = HouseRulesField().applied_to(preset, stored, attrs["house_rules"])
        return attrs


class RulesOrder(Order):
    """One app's house rules; the form is made from their declaration."""

    app = serializers.CharField(style={"hidden": True})

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        if app := self._app():
            fields["rules"] = house_rules.serializer(app, label=app.verbose_name)
        return fields

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        app = self._app()
        return {"rules": house_rules.as_data(self.game.rules(app.part.rules))} if app else {}

    def validate_app(self, label: str) -> Any:
        if app := self._app():
            return app
        raise serializers.ValidationError("There are no such house rules.")

    def _app(self) -> Any:
        label = getattr(self, "initial_data", self.context.get("chosen", {})).get("app")
        return next((app for app in house_rules.apps_with_rules() if app.label == label), None)


class ModifierSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.IntegerField()


class RollSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="Give faces for this key in `dice` to set the roll.")
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    dice = serializers.CharField()
    faces = serializers.ListField(child=serializers.IntegerField())
    modifiers = ModifierSerializer(many=True)
    total = serializers.IntegerField()
    entered = serializers.BooleanField()
    outcome = serializers.CharField(allow_blank=True)


class EventEntrySerializer(serializers.Serializer):
    date = serializers.CharField()
    from_account = serializers.IntegerField(allow_null=True)
    to_account = serializers.IntegerField(allow_null=True)
    amount = serializers.IntegerField()
    category = serializers.CharField()
    memo = serializers.CharField(allow_blank=True)


class EventSerializer(serializers.Serializer):
    """Describes what `events.py` builds."""

    id = serializers.IntegerField(required=False, help_text="Absent in an outcome.")
    kind = serializers.CharField()
    date = serializers.CharField()
    ship = serializers.IntegerField(allow_null=True)
    character = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()
    secret = serializers.BooleanField()
    needs_referee = serializers.BooleanField()
    rolls = RollSerializer(many=True)
    entries = EventEntrySerializer(many=True)

    def to_representation(self, event: dict[str, Any]) -> dict[str, Any]:
        return event


class ActionSerializer(RowSerializer):
    id = serializers.IntegerField(source="number")
    date = DateField(source="day")
    referee = serializers.CharField(allow_null=True)
    undone_events = EventSerializer(many=True, allow_null=True)

    class Meta:
        model = Action
        fields = (
            *("id", "name", "summary", "date", "at", "referee", "salt", "entered_dice"),
            *("event_count", "undone", "undone_events"),
        )


class UndoneSerializer(serializers.Serializer):
    undone = serializers.IntegerField(source="number", help_text="The id of the action undone.")
