"""Serializers that do once what DRF does for each request, or for each value of each row."""

from copy import deepcopy
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar

from rest_framework import serializers
from rest_framework.fields import SkipField
from rest_framework.relations import PKOnlyObject

# What needs no looking into: it cannot be a method to call or a relation to follow.
_PLAIN = {int, str, bool, Decimal}
# The type that each of these gives back as it is.
_UNCHANGED = {
    serializers.IntegerField.to_representation: int,
    serializers.CharField.to_representation: str,
    serializers.BooleanField.to_representation: bool,
}
_UNKNOWN = object()


class QuickSerializer(serializers.Serializer):
    """A plain value that an object holds under the field's own source is taken straight from it."""

    def to_representation(self, instance: Any) -> dict[str, Any]:
        held = getattr(instance, "__dict__", {})
        shown = {}
        for name, source, as_it_is, field in self._plan:
            value = held.get(source, _UNKNOWN)
            if value is None or type(value) is as_it_is:
                shown[name] = value
                continue
            if source == "*":
                value = instance
            elif type(value) not in _PLAIN:
                try:
                    value = field.get_attribute(instance)
                except SkipField:
                    continue
                if isinstance(value, PKOnlyObject) and value.pk is None:
                    value = None
            shown[name] = None if value is None else field.to_representation(value)
        return shown

    @cached_property
    def _plan(self) -> list[tuple[Any, ...]]:
        return [
            (field.field_name, _source(field), _UNCHANGED.get(type(field).to_representation), field)
            for field in self._readable_fields
        ]


def _source(field: Any) -> str | None:
    finder = type(field).get_attribute
    if finder is serializers.RelatedField.get_attribute and field.use_pk_only_optimization():
        return f"{field.source}_id"
    return field.source if finder is serializers.Field.get_attribute else None


class QuickModelSerializer(serializers.ModelSerializer):
    _fields_by_class: ClassVar[dict[type, dict[str, serializers.Field]]] = {}

    def get_fields(self) -> dict[str, serializers.Field]:
        if type(self) not in self._fields_by_class:
            self._fields_by_class[type(self)] = super().get_fields()
        return deepcopy(self._fields_by_class[type(self)])
