"""House rules in force: an app's defaults, under its preset, under what the referee has changed."""

import dataclasses
from collections.abc import Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

import orjson
from rest_framework import serializers
from rest_framework_dataclasses.serializers import DataclassSerializer

from campaigns.core.dice import DiceText
from campaigns.core.fields import DecimalField, DiceField, IntegerField, MoneyField
from campaigns.core.money import Credits
from campaigns.core.registry import GameApp, game_apps

MOST_TABLE_ROWS = 1000


class RulesSerializer(DataclassSerializer):
    """Made from a rules dataclass, whose `__post_init__` may raise ValueError about the whole."""

    serializer_field_mapping = {
        **DataclassSerializer.serializer_field_mapping,
        int: IntegerField,
        DecimalField.python_type: DecimalField,
        Credits: MoneyField,
        DiceText: DiceField,
    }

    @property
    def serializer_dataclass_field(self) -> type["RulesSerializer"]:
        return RulesSerializer

    def build_composite_field(self, *args: Any) -> Any:
        field_class, arguments = super().build_composite_field(*args)
        if issubclass(field_class, serializers.ListField):
            arguments["max_length"] = MOST_TABLE_ROWS
        return field_class, arguments

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError({name: ["There is no such house rule."] for name in unknown})
        try:
            return super().to_internal_value(data)
        except ValueError as error:
            raise serializers.ValidationError({"non_field_errors": [str(error)]}) from error


def apps_with_rules() -> list[GameApp]:
    return [app for app in game_apps() if app.part.rules]


def serializer(app: GameApp, **arguments: Any) -> RulesSerializer:
    return RulesSerializer(dataclass=app.part.rules, **arguments)


def as_data(rules: Any) -> dict[str, Any]:
    """Rules as JSON holds them. Decimals become strings, so that they stay exact."""
    return dict(orjson.loads(orjson.dumps(rules, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)))


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def in_force(app: GameApp, preset: str, overrides: Mapping[str, Any]) -> Any:
    return _validated(app, preset, orjson.dumps(overrides))


def as_shown(app: GameApp, preset: str, overrides: Mapping[str, Any]) -> Any:
    """Those in force, as the API gives them."""
    return _shown(app, preset, orjson.dumps(overrides))


def overrides_after(app: GameApp, preset: str, overrides: Mapping[str, Any], changes: Any) -> dict[str, Any]:
    """What a campaign stores once these changes are made: only what differs from its preset."""
    if not isinstance(changes, Mapping):
        raise serializers.ValidationError("Give the house rules to change by name.")
    rules = _validate(app, {**_preset_values(app, preset), **overrides, **changes})
    standard = as_data(in_force(app, preset, {}))
    return {name: value for name, value in as_data(rules).items() if value != standard[name]}


@lru_cache(maxsize=256)
def _validated(app: GameApp, preset: str, overrides: bytes) -> Any:
    return _validate(app, {**_preset_values(app, preset), **orjson.loads(overrides)})


@lru_cache(maxsize=256)
def _shown(app: GameApp, preset: str, overrides: bytes) -> Any:
    return serializer(app).to_representation(_validated(app, preset, overrides))


@cache
def _preset_values(app: GameApp, preset: str) -> dict[str, Any]:
    return {**app.tables["rules"], **app.preset(preset).get("rules", {})}


def _validate(app: GameApp, values: dict[str, Any]) -> Any:
    checked = serializer(app, data=values)
    checked.is_valid(raise_exception=True)
    return checked.validated_data
