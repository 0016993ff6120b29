"""What a column must hold beyond its type: the insides of JSON, and the limits that forms keep to."""

from collections.abc import Callable
from functools import cache
from typing import Any

from rest_framework import serializers

from campaigns.core.calendar_fields import LONGEST_YEAR, CalendarDefinition
from campaigns.core.fields import DateField, IntegerField, Owned
from campaigns.core.registry import subsystems
from campaigns.core.serializers import EventSerializer, RollSerializer
from campaigns.files.archive import outlines
from campaigns.fleet.serializers.people import CharacterSerializer
from campaigns.fleet.serializers.ships import DesignSerializer, ShipSerializer
from campaigns.worlds.fields import HexField, UwpField
from campaigns.worlds.serializers import LaneSerializer

Shape = Callable[[Any], Any]

NOT_AS_STORED = "It is not written as Starpurser stores it."


class StoredCalendar(CalendarDefinition):
    name = serializers.CharField(max_length=100)
    start_offset = IntegerField(min_value=0, max_value=LONGEST_YEAR, required=False)


def shape_of(field: Any) -> Shape | None:
    """It raises DRF's ValidationError. A model gives the types of its own JSON columns in `SHAPES`."""
    if field.name in ("hex", "origin_hex", "file_hex"):
        return _unchanged_by(HexField())
    if declared := getattr(field.model, "SHAPES", {}).get(field.name):
        return _outline(outlines.of_type(declared))
    return _shapes().get(f"{field.model._meta.label_lower}.{field.name}")


@cache
def _shapes() -> dict[str, Shape]:
    words = _outline(outlines.of_type(list[str]))
    return {
        **_limits_of_forms(),
        "core.state.calendar": _calendar,
        "core.state.subsystems": _spans,
        "core.event.rolls": _outline(outlines.of_field(RollSerializer(many=True))),
        "core.action.undone_events": _outline(outlines.of_field(EventSerializer(many=True))),
        "worlds.sector.subsectors": _outline(outlines.of_type(dict[str, str])),
        "worlds.world.uwp": _unchanged_by(UwpField()),
        "worlds.world.own_trade_codes": words,
        "worlds.world.edited": words,
        "worlds.sector.edited": words,
    }


def _limits_of_forms() -> dict[str, Shape]:
    """Only the referee sets these figures, so no campaign holds one that its form would refuse."""
    limits = {}
    forms: tuple[Any, ...] = (ShipSerializer, DesignSerializer, CharacterSerializer, LaneSerializer)
    for form in forms:
        for field in form().fields.values():
            if not (field.read_only or isinstance(field, Owned | DateField | serializers.CharField)):
                limits[f"{form.Meta.model._meta.label_lower}.{field.source}"] = _unchanged_by(field)
    return limits


def _unchanged_by(field: Any) -> Shape:
    """Fields forgive what people type, such as "7" for 7. What is stored must need no forgiving."""

    def check(value: Any) -> None:
        if not _agrees(field.run_validation(value), value):
            raise serializers.ValidationError(NOT_AS_STORED)

    return check


def _agrees(tidied: Any, given: Any) -> bool:
    if isinstance(tidied, dict):
        return isinstance(given, dict) and all(_agrees(item, given.get(key)) for key, item in tidied.items())
    if isinstance(tidied, list):
        return isinstance(given, list) and all(map(_agrees, tidied, given))
    return type(tidied) is type(given) and bool(tidied == given)


def _outline(fits: outlines.Fits) -> Shape:
    def check(value: Any) -> None:
        if not fits(value):
            raise serializers.ValidationError("It lacks a part, or has one of the wrong type.")

    return check


def _calendar(value: Any) -> None:
    tidied = StoredCalendar().run_validation(value)
    optional = {"holidays": [], "show_week": False}
    if not _agrees(tidied, {**optional, **value}):
        raise serializers.ValidationError(NOT_AS_STORED)


def _spans(value: Any) -> None:
    span = serializers.ListField(child=IntegerField(allow_null=True), min_length=2, max_length=2)
    _unchanged_by(serializers.DictField(child=serializers.ListField(child=span, allow_empty=False)))(value)
    if unknown := value.keys() - {app.label for app in subsystems()}:
        raise serializers.ValidationError(f"There is no subsystem {min(unknown)[:40]!r}.")
