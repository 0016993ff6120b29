"""The serializer fields of the game: money, dates, dice, and rows of this campaign."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.validators import UniqueValidator

from campaigns.core import models as core
from campaigns.core.dice import parse_dice
from campaigns.core.money import LARGEST_AMOUNT, MINUS, parse_money
from campaigns.core.representing import QuickModelSerializer, QuickSerializer

if TYPE_CHECKING:
    from campaigns.core.game import Game


# The code of an error that the API answers with 413.
TOO_LARGE = "too_large"


class InGame:
    """For serializers and fields, which are always given the game in their context."""

    context: Any

    @property
    def game(self) -> "Game":
        game: Game = self.context["game"]
        return game


class IntegerField(serializers.IntegerField):
    """A whole number that fits a column, typed with or without thousands separators."""

    def __init__(self, **arguments: Any) -> None:
        arguments["min_value"] = max(arguments.get("min_value", -(10**9)), -(10**9))
        arguments["max_value"] = min(arguments.get("max_value", 10**9), 10**9)
        super().__init__(**arguments)

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str):
            data = re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)", "", data).replace(MINUS, "-")
        return super().to_internal_value(data)


class DecimalField(serializers.DecimalField):
    """A number that may have a fraction, typed with a point or a comma."""

    python_type = Decimal

    def __init__(self, max_digits: int = 18, decimal_places: int = 6, **arguments: Any) -> None:
        super().__init__(max_digits, decimal_places, normalize_output=True, **arguments)

    def to_internal_value(self, data: Any) -> Decimal:
        if isinstance(data, str):
            data = data.strip().removesuffix("%").replace(MINUS, "-")
            if re.fullmatch(r"-?[1-9][0-9]{0,2},[0-9]{3}", data):
                raise serializers.ValidationError(
                    f"“{data}” could be read two ways: write it without a comma."
                )
            data = data.replace(",", ".")
        return super().to_internal_value(data)


class MoneyField(serializers.IntegerField):
    """Whole credits, not below zero unless `signed`."""

    def __init__(self, *, signed: bool = False, **arguments: Any) -> None:
        lowest = arguments.pop("min_value", -LARGEST_AMOUNT)
        if lowest <= -LARGEST_AMOUNT:
            lowest = -LARGEST_AMOUNT if signed else 0
        highest = min(arguments.pop("max_value", LARGEST_AMOUNT), LARGEST_AMOUNT)
        limits = {
            "min_value": f"The amount must be at least {lowest:,}.",
            "max_value": f"The amount can be at most {highest:,}.",
        }
        super().__init__(min_value=lowest, max_value=highest, **{**arguments, "error_messages": limits})

    def to_internal_value(self, data: Any) -> int:
        if not isinstance(data, str):
            return super().to_internal_value(data)
        try:
            return parse_money(data)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error


@extend_schema_field({"type": "string", "example": "001-1105"})
class DateField(InGame, serializers.Field):
    """A date in the campaign's calendar outside, and a day number inside."""

    def __init__(self, **arguments: Any) -> None:
        # A model's day column brings the limits of an integer, which parsing keeps to anyway.
        super().__init__(**{name: value for name, value in arguments.items() if not name.endswith("_value")})

    def to_internal_value(self, data: Any) -> int:
        try:
            return self.game.calendar.parse(str(data))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error

    def to_representation(self, value: int) -> str:
        return self.game.calendar.format(value)


class DiceField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        try:
            parse_dice(text)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error
        return text


class ChoiceField(serializers.ChoiceField):
    """A choice, in any letter case."""

    def to_internal_value(self, data: Any) -> Any:
        spellings = {str(choice).casefold(): choice for choice in self.choices}
        return super().to_internal_value(spellings.get(str(data).strip().casefold(), data))


@extend_schema_field({"type": "integer"})
class Owned(InGame, serializers.RelatedField):
    """The id of a row of this campaign. Every id in a request passes through here, and so is scoped."""

    def __init__(self, model: Any = None, **arguments: Any) -> None:
        if model is not None and not arguments.get("read_only"):
            arguments["queryset"] = model._default_manager
        super().__init__(**arguments)

    @classmethod
    def many_init(cls, *args: Any, **arguments: Any) -> Any:
        return super().many_init(*args, error_messages={"empty": "Choose at least one."}, **arguments)

    @property
    def model(self) -> Any:
        assert self.queryset is not None
        return self.queryset.model

    def use_pk_only_optimization(self) -> bool:
        return True

    def options(self) -> list[Any]:
        """What a form offers."""
        return self.game.rows(self.model)

    def to_internal_value(self, data: Any) -> Any:
        noun = self.model._meta.verbose_name
        if not re.fullmatch(r"[0-9]{1,18}", str(data)):
            raise serializers.ValidationError(f"Give the {noun}'s id, a whole number.")
        row = self.game.get(self.model, int(data))
        if row is None:
            raise serializers.ValidationError(f"This campaign has no {noun} {data}.")
        return row

    def to_representation(self, value: Any) -> int:
        return int(value if isinstance(value, int) else value.pk)


class UploadField(serializers.FileField):
    LARGEST = 5 * 1024 * 1024

    def to_internal_value(self, data: Any) -> Any:
        file = super().to_internal_value(data)
        if file.size > self.LARGEST:
            raise serializers.ValidationError(f"A file can be at most {self.LARGEST // 2**20} MB.", TOO_LARGE)
        return file


class Order(InGame, QuickSerializer):
    """The inputs of an action. `instance` is the row that it acts on, if any."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        if self.context.get("from_page"):
            self.fit(fields)
        return fields

    def fit(self, fields: dict[str, Any]) -> None:
        """Relabel, restyle or hide fields for this campaign's pages. The API takes them all, in any campaign."""

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """Values for a fresh form, given the fields that its address has already chosen."""
        return {}


class RowSerializer(Order, QuickModelSerializer):
    """A game row, in and out."""

    serializer_related_field = Owned
    serializer_choice_field = ChoiceField
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        **dict.fromkeys(
            (
                models.IntegerField,
                models.SmallIntegerField,
                models.PositiveIntegerField,
                models.PositiveSmallIntegerField,
            ),
            IntegerField,
        ),
        models.BigAutoField: serializers.IntegerField,
        models.DecimalField: DecimalField,
        core.CreditsField: MoneyField,
        core.DayField: DateField,
    }

    # Uniqueness is a rule of the game: the service refuses, in the game's words.
    def get_validators(self) -> list[Any]:
        return []

    def get_uniqueness_extra_kwargs(self, field_names: Any, declared_fields: Any, extra_kwargs: Any) -> Any:
        return extra_kwargs, {}

    def include_extra_kwargs(self, kwargs: Any, extra_kwargs: Any) -> Any:
        # DRF drops `allow_blank` from a read-only choice, and the schema would then leave the blank out.
        blank = {"allow_blank": True} if "choices" in kwargs and kwargs.get("allow_blank") else {}
        arguments = {**super().include_extra_kwargs(kwargs, extra_kwargs), **blank}
        if checks := arguments.get("validators"):
            arguments["validators"] = [check for check in checks if not isinstance(check, UniqueValidator)]
        return arguments
