"""Whether a JSON value has the keys and types that it should. Each test is built once, and run on many rows."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin, get_type_hints, is_typeddict

from rest_framework import serializers

Fits = Callable[[Any], bool]

_PLAIN_FIELDS = {serializers.BooleanField: bool, serializers.IntegerField: int, serializers.CharField: str}


def of_type(kind: Any) -> Fits:
    """For plain types, lists, dicts, unions, literals, TypedDicts and dataclasses."""
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, NewType):
        return of_type(kind.__supertype__)
    if origin in (Union, UnionType):
        ways = [of_type(argument) for argument in arguments]
        return lambda value: any(fits(value) for fits in ways)
    if origin is Literal:
        return lambda value: value in arguments
    if origin is list:
        return _list_of(of_type(arguments[0]))
    if origin is dict:
        return _dict_of(of_type(arguments[1]))
    if kind in (bool, int, str, NoneType):
        return lambda value: type(value) is kind
    parts = {name: of_type(part) for name, part in get_type_hints(kind).items()}
    if is_typeddict(kind):
        return _with_parts(parts)
    if is_dataclass(kind):
        return lambda value: (
            type(value) is dict
            and all(name in parts and parts[name](part) for name, part in value.items())
            and _builds(kind, value)
        )
    raise TypeError(f"JSON cannot be checked against {kind}.")


def of_field(field: Any) -> Fits:
    """Only the keys and types that a serializer describes: running it in full on a million rolls would be slow."""
    if isinstance(field, serializers.Serializer):
        return _with_parts({name: of_field(part) for name, part in field.fields.items() if part.required})
    if isinstance(field, serializers.ListField | serializers.ListSerializer):
        return _list_of(of_field(field.child))
    kind = next(kind for described, kind in _PLAIN_FIELDS.items() if isinstance(field, described))
    return of_type(kind | None if field.allow_null else kind)


def _list_of(fits: Fits) -> Fits:
    return lambda value: type(value) is list and all(map(fits, value))


def _dict_of(fits: Fits) -> Fits:
    return lambda value: type(value) is dict and all(map(fits, value.values()))


def _with_parts(parts: Mapping[str, Fits]) -> Fits:
    return lambda value: (
        type(value) is dict and all(name in value and fits(value[name]) for name, fits in parts.items())
    )


def _builds(kind: Any, value: dict[str, Any]) -> bool:
    try:
        kind(**value)
    except (TypeError, ValueError):
        return False
    return True
