"""A campaign's house rules by themselves, as JSON that another table can take up."""

from collections.abc import Collection
from typing import IO, Any

import orjson
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.core import house_rules
from campaigns.core.game import Game
from campaigns.core.registry import subsystems
from campaigns.core.serializers import HouseRulesField
from campaigns.doors.endpoints import validated
from campaigns.doors.problems import sentences
from campaigns.files.faults import bad_file
from campaigns.worlds.readers.results import Unreadable
from campaigns.worlds.readers.text import decode

FORMAT = "starpurser-house-rules"
VERSION = 1
MOST_PROBLEMS = 20


class Switches(serializers.Serializer):
    subsystems = serializers.ListField(
        child=serializers.ChoiceField([app.label for app in subsystems()]), required=False
    )


def written(game: Game) -> bytes:
    """Every rule in force, so that it means the same under another preset."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "subsystems": [app.label for app in subsystems() if game.is_on(app)],
        "house_rules": _in_force(game.campaign.preset, game.state.house_rules),
    }
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def read(game: Game, file: IO[bytes]) -> tuple[dict[str, Any], Any]:
    """What the campaign then stores as its house rules, and the file's subsystems if it lists any."""
    document = _document(file)
    try:
        changes = HouseRulesField().run_validation(document.get("house_rules"))
        overrides = HouseRulesField().applied_to(game.campaign.preset, game.state.house_rules, changes)
        return overrides, validated(Switches, document).get("subsystems")
    except ValidationError as error:
        raise bad_file(*[text[:300] for text in sentences(error.detail)][:MOST_PROBLEMS]) from error


def differences(game: Game, overrides: dict[str, Any]) -> list[str]:
    """Each rule that these overrides would change, in words."""
    preset = game.campaign.preset
    before, after = _in_force(preset, game.state.house_rules), _in_force(preset, overrides)
    return [
        f"{app.verbose_name}: {field.label}"
        + _from_and_to(field, before[app.label][name], after[app.label][name])
        for app in house_rules.apps_with_rules()
        for name, field in house_rules.serializer(app).fields.items()
        if before[app.label][name] != after[app.label][name]
    ]


def switches(game: Game, wanted: Collection[str]) -> list[str]:
    return [
        f"{app.verbose_name} is switched {'off' if game.is_on(app) else 'on'}"
        for app in subsystems()
        if game.is_on(app) != (app.label in wanted)
    ]


def _from_and_to(field: Any, *values: Any) -> str:
    if any(isinstance(value, list | dict) for value in values):
        return ""
    words = {**getattr(field, "choices", {}), None: "blank", "": "blank"}
    old, new = (
        ("no", "yes")[value] if isinstance(value, bool) else words.get(value, value) for value in values
    )
    return f" ({old} → {new})"


def _in_force(preset: str, overrides: dict[str, Any]) -> dict[str, Any]:
    return {
        app.label: house_rules.as_data(house_rules.in_force(app, preset, overrides.get(app.label, {})))
        for app in house_rules.apps_with_rules()
    }


def _document(file: IO[bytes]) -> dict[str, Any]:
    expected = "Choose the .json that a campaign's Files page gave you."
    try:
        document = orjson.loads(decode(file.read()))
    except Unreadable as error:
        raise bad_file(f"This is not a file of house rules. {expected}") from error
    except orjson.JSONDecodeError as error:
        raise bad_file(f"This is not JSON, from line {error.lineno} on. {expected}") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise bad_file(f"This is not a file of house rules. {expected}")
    if not isinstance(document.get("version"), int) or not isinstance(document.get("house_rules"), dict):
        raise bad_file("This file has lost its “version” or its “house_rules”.")
    if document["version"] > VERSION:
        raise bad_file("These house rules are from a newer release of Starpurser: upgrade, then import them.")
    return document
