"""Between a serializer's fields and a spreadsheet's cells."""

import re
from collections.abc import Container, Iterable, Mapping
from decimal import Decimal
from typing import Any

from rest_framework import serializers

from campaigns.core.money import MINUS
from campaigns.core.rules import CoreRules
from campaigns.doors.formdata import LIST_SEPARATOR, kind_of

YES = ("yes", "y", "true", "t", "1", "x", "✓", "✔", "on")
NO = ("no", "n", "false", "f", "0", "off")
# What people put where there is nothing to say.
NOTHING = ("-", "--", "–", "—", "n/a")

_BLANKS: dict[str, Any] = {"checkbox": bool, "list": list, "choices": list, "pairs": dict}
_SURELY_DOTS = re.compile(r"[0-9]\.[0-9]{3}[.,][0-9]|[0-9],[0-9]{2}(?![0-9])")
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]{1,20})?[Ee]\+?[0-9]{1,2}")
_UNIT = re.compile(r"(?i)\b([km] ?cr)\b")
_PAIR = re.compile(r"\s*([^,;\n]*?[^\s,;:=0-9+-])[\s:=]*([-+]? ?[0-9]+(?:\.[0-9]+)?) ?%?(?:\s*[,;\n]|\s+|$)")


def yes_or_no(text: str) -> bool:
    if text.casefold() not in (*YES, *NO, *NOTHING):
        raise ValueError(f"Write yes or no, not “{text[:40]}”.")
    return text.casefold() in YES


class Figures:
    """Brings a sheet's way of writing money to one that the game's fields read."""

    def __init__(self, style: CoreRules, separator: str, figures: Iterable[str]) -> None:
        own = [re.escape(mark.strip()) for mark in (style.money_prefix, style.money_suffix) if mark.strip()]
        foreign = [mark for mark in own if not re.fullmatch(r"(?i)cr\\?\.?|credits?|.*[0-9].*", mark)]
        self._currency = re.compile("|".join([*foreign, "[$€£¥₡¢¤]"]))
        # By itself 15.000 is refused as doubtful, but the rest of a file can settle it.
        self._dots_group = separator == ";" or any(map(_SURELY_DOTS.search, figures))

    def plain(self, text: str, heading: str) -> str:
        """Under a heading such as "Price (MCr)", a bare figure is in that unit."""
        text, unit = _written_out(text), _UNIT.search(heading)
        if unit and re.search("[0-9]", text) and not re.search("[A-Za-z]", text):
            return re.sub(r"(\)?)$", rf" {unit[1]}\1", text, count=1)
        if text.lstrip("-").isdecimal() or text in NOTHING:
            return text
        text = self._currency.sub("", text).strip() or text
        if text.endswith(("-", MINUS)):
            text = f"-{text[:-1]}"
        text = re.sub(r"^([A-Za-z. ]+)\((.*)\)$", r"(\1\2)", text)
        text = re.sub(r"^\((.*)\)([A-Za-z. ]+)$", r"(\1\2)", text)
        if self._dots_group and not re.search(r"(?i)[km]", text):
            text = re.sub(r"(?<![0-9.,])([1-9][0-9]{0,2})\.([0-9]{3})(?![0-9.,])", r"\1\2", text)
        return text


def _written_out(text: str) -> str:
    """A narrow column saves 1500 as 1.5E+03."""
    return f"{Decimal(text.replace(',', '.')).normalize():f}" if _EXPONENT.fullmatch(text) else text


def row_data(form: Any, texts: Mapping[str, str], *, meant_blank: Container[str] = ()) -> dict[str, Any]:
    """What to give a serializer for a row's filled cells. Raises ValidationError, by field.

    A blank cell takes its field's default, unless its column is among `meant_blank`.
    """
    data: dict[str, Any] = {}
    errors: dict[str, Any] = {}
    for name, field in form.fields.items():
        try:
            value = _typed(field, texts[name]) if name in texts else None
        except ValueError as error:
            errors[name] = [str(error)]
            continue
        if value is not None:
            data[name] = value
        elif (field.required or name in meant_blank) and can_be_blank(field):
            data[name] = None if field.allow_null else _BLANKS.get(kind_of(field), str)()
        elif field.required:
            errors[name] = ["This cannot be blank."]
    if errors:
        raise serializers.ValidationError(errors)
    return data


def can_be_blank(field: Any) -> bool:
    return bool(field.allow_null or getattr(field, "allow_blank", False) or kind_of(field) in _BLANKS)


def _typed(field: Any, text: str) -> Any:
    if isinstance(field, serializers.CharField):
        return text
    if text.casefold() in NOTHING:
        return None
    if hasattr(field, "as_text"):
        return text
    if isinstance(field, serializers.BooleanField):
        return None if text in ("?", "unknown") and field.allow_null else yes_or_no(text)
    if isinstance(field, serializers.ListField | serializers.MultipleChoiceField):
        items = [item.strip() for item in LIST_SEPARATOR.split(text) if item.strip()]
        return [_typed(getattr(field, "child", None), item) for item in items]
    if isinstance(field, serializers.DictField):
        return _pairs(text.replace(MINUS, "-").replace("–", "-"))
    if isinstance(field, serializers.ChoiceField):
        spellings = {
            str(name).casefold(): key for key, label in field.choices.items() for name in (label, key)
        }
        return spellings.get(text.casefold(), text)
    if isinstance(field, serializers.IntegerField):
        return re.sub(r"[.,]00?$| ?%$", "", re.sub(r"\s", " ", _written_out(text)))
    return text


def shown(field: Any, value: Any) -> str | int | Decimal | None:
    """A value as a cell: numbers stay numbers."""
    if value is None:
        return None
    if hasattr(field, "as_text"):
        return str(field.as_text(field.to_representation(value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {amount:+}" for name, amount in value.items())
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(map(str, value))
    if isinstance(value, Decimal):
        return Decimal(f"{value.normalize():f}")
    return value if isinstance(value, int) else str(value)


def _pairs(text: str) -> dict[str, str]:
    pairs, position = {}, 0
    while position < len(text):
        found = _PAIR.match(text, position) if len(text) < 2000 else None
        if not found:
            raise ValueError(f"“{text[:40]}” is not a list of names and numbers, like As -40, In +10.")
        if found[1] in pairs:
            raise ValueError(f"{found[1][:40]} is listed twice.")
        pairs[found[1]], position = found[2].replace(" ", ""), found.end()
    return pairs
