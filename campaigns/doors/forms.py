"""A serializer's fields, laid out for the one field template.

A field's `style` can hold: `hidden` (not drawn), `section` (folded away under that heading), `reload` (a new
choice starts the form afresh), `refill` (a new choice redraws all that is typed, as the serializer's `refill`
amends it), `optional` (a group with a tick box), `placeholder`, `size` (a table cell's width in letters),
`suggestions` (texts to offer), `lookup` (an address that offers texts as one types), `used_if` (a house rule,
as `fleet.by_jump`, without which the field is folded away with those of other games) and
`base_template: textarea.html`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.core.exceptions import FieldDoesNotExist, ObjectDoesNotExist
from rest_framework import serializers
from rest_framework.fields import SkipField, empty

from campaigns.core.fields import DateField, MoneyField
from campaigns.core.house_rules import apps_with_rules
from campaigns.doors.formdata import inputs_of, kind_of
from campaigns.doors.problems import sentences

UNUSED = "For other kinds of game"


@dataclass(slots=True)
class Widget:
    kind: str
    name: str
    id: str
    label: str
    help: str = ""
    style: Mapping[str, Any] = field(default_factory=dict)
    value: Any = ""
    required: bool = False
    numeric: bool = False
    errors: list[str] = field(default_factory=list)
    # Value, label and whether it is chosen.
    options: list[tuple[str, str, bool]] = field(default_factory=list)
    # A group's sections, or a table's rows.
    children: list[Any] = field(default_factory=list)


def starting_values(serializer: Any, chosen: Mapping[str, Any], *, edits: bool) -> dict[str, Any]:
    values = {}
    for name, column in inputs_of(serializer).items() if edits else ():
        try:
            value = column.get_attribute(serializer.instance)
        except (SkipField, AttributeError, ObjectDoesNotExist):
            continue
        values[name] = None if getattr(value, "pk", value) is None else column.to_representation(value)
    return {**values, **serializer.suggest(chosen), **chosen}


def sections(
    serializer: Any, values: Mapping[str, Any], errors: Any, form_id: str, prefix: str = "", fixed: Any = ()
) -> list[dict[str, Any]]:
    by_heading: dict[str, list[Widget]] = {"": []}
    columns = [(name, column) for name, column in inputs_of(serializer).items() if name not in fixed]
    for widget in _widgets(serializer, columns, values, errors, form_id, prefix):
        by_heading.setdefault(_heading(serializer, widget.style), []).append(widget)
    return [
        {
            "heading": heading,
            "widgets": widgets,
            "open": bool(errors) and any(widget.name.removeprefix(prefix) in errors for widget in widgets),
        }
        for heading, widgets in sorted(by_heading.items(), key=lambda section: section[0] == UNUSED)
    ]


def _heading(serializer: Any, style: Mapping[str, Any]) -> str:
    if "used_if" in style:
        label, _, name = style["used_if"].partition(".")
        (app,) = (app for app in apps_with_rules() if app.label == label)
        if not getattr(serializer.context["game"].rules(app.part.rules), name):
            return UNUSED
    return str(style.get("section", ""))


def _widgets(
    serializer: Any,
    columns: Iterable[tuple[str, Any]],
    values: Mapping[str, Any],
    errors: Any,
    form_id: str,
    prefix: str,
) -> list[Widget]:
    wrong = errors if isinstance(errors, Mapping) else {}
    return [
        _widget(
            column,
            values[name] if name in values else _default(serializer, column),
            wrong.get(name),
            form_id,
            prefix + name,
        )
        for name, column in columns
    ]


def _widget(column: Any, value: Any, errors: Any, form_id: str, name: str) -> Widget:
    kind = kind_of(column)
    widget = Widget(
        kind, name, f"{form_id}-{name}".replace(".", "-"), column.label, column.help_text or "", column.style
    )
    if kind == "group":
        widget.value = isinstance(value, Mapping)
        widget.children = sections(column, value or {}, errors, form_id, f"{name}.")
        errors = errors.get("non_field_errors") if isinstance(errors, Mapping) else errors
    elif kind == "rows":
        by_row = errors if isinstance(errors, Mapping) else dict(enumerate(errors or ()))
        rows: list[Any] = [*(row for row in value or () if isinstance(row, Mapping)), {}]
        columns = inputs_of(column.child).items()
        for index, row in enumerate(rows):
            widget.children.append(
                _widgets(column.child, columns, row, by_row.get(index), form_id, f"{name}.{index}.")
            )
        errors = [
            message
            for wrong in by_row.values()
            for message in sentences(
                wrong.get("non_field_errors", []) if isinstance(wrong, Mapping) else wrong
            )
        ]
    elif kind == "pairs":
        widget.kind = "rows"
        for index, pair in enumerate([*(value or {}).items(), ("", "")]):
            cells = zip(("key", "value"), column.style.get("columns", ("Name", "Value")), pair, strict=True)
            widget.children.append(
                [
                    Widget(
                        "text", f"{name}.{index}.{part}", f"{widget.id}-{index}-{part}", label, value=typed
                    )
                    for part, label, typed in cells
                ]
            )
    elif kind in ("choice", "choices"):
        chosen = {str(one).lower() for one in (value or () if kind == "choices" else [value])}
        widget.options = [
            (str(key), str(label), str(key).lower() in chosen) for key, label in _options(column)
        ]
    elif kind == "checkbox":
        widget.value = value in (True, "true", "True")
    else:
        widget.value = _as_text(column, value)
        widget.required = column.required and not (column.allow_null or getattr(column, "allow_blank", False))
        widget.numeric = isinstance(column, serializers.IntegerField | serializers.DecimalField)
        if isinstance(column, DateField):
            widget.style = {"placeholder": column.game.date(), **column.style}
    if errors:
        widget.errors = list(sentences(errors))
    return widget


def _options(column: Any) -> list[tuple[Any, Any]]:
    if isinstance(column, serializers.BooleanField):
        return [("", column.style.get("blank", "Unknown")), ("true", "Yes"), ("false", "No")]
    related = getattr(column, "child_relation", column)
    if isinstance(related, serializers.RelatedField):
        options = [(row.pk, row) for row in related.options()]  # type: ignore[attr-defined]
    else:
        options = [
            (key, label.replace("_", " ").capitalize() if key == label else label)
            for key, label in column.choices.items()
        ]
    may_be_blank = kind_of(column) == "choice" and (column.allow_null or "blank" in column.style)
    return [("", column.style.get("blank", "None")), *options] if may_be_blank else options


def _as_text(column: Any, value: Any) -> str:
    if value is None or kind_of(column) == "file":
        return ""
    if isinstance(value, str):
        return value
    if hasattr(column, "as_text"):
        return str(column.as_text(value))
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return f"{value:,}" if isinstance(column, MoneyField) else str(value)


def _default(serializer: Any, column: Any) -> Any:
    if column.default is not empty:
        return column.default() if callable(column.default) else column.default
    try:
        stored = serializer.Meta.model._meta.get_field(column.source)
    except (AttributeError, FieldDoesNotExist):
        return None
    return stored.get_default() if getattr(stored, "has_default", bool)() else None
