"""From a posted form to the nested data that its serializer takes."""

import re
from typing import Any, Literal

from django.utils.datastructures import MultiValueDict
from rest_framework import serializers

Kind = Literal["text", "checkbox", "choice", "choices", "file", "group", "rows", "pairs", "list"]

# A list of plain values is typed in one box.
LIST_SEPARATOR = re.compile(r"[,;\n]")


def kind_of(field: Any) -> Kind:
    """How a field is drawn and read.

    One with `as_text` is typed in a single box, whatever it holds, unless its `is_typed` says otherwise.
    """
    # A table asks again for each of its rows.
    if "form_kind" not in vars(field):
        field.form_kind = _kind_of(field)
    kind: Kind = field.form_kind
    return kind


def _kind_of(field: Any) -> Kind:
    if getattr(field, "is_typed", hasattr(field, "as_text")):
        return "text"
    if isinstance(field, serializers.Serializer):
        return "group"
    if isinstance(getattr(field, "child", None), serializers.Serializer):
        return "rows"
    if isinstance(field, serializers.MultipleChoiceField | serializers.ManyRelatedField):
        return "choices"
    if isinstance(field, serializers.BooleanField):
        return "choice" if field.allow_null else "checkbox"
    if isinstance(field, serializers.ChoiceField | serializers.RelatedField):
        return "choice"
    if isinstance(field, serializers.DictField):
        return "pairs"
    if isinstance(field, serializers.ListField):
        return "list"
    return "file" if isinstance(field, serializers.FileField) else "text"


def inputs_of(serializer: Any) -> dict[str, Any]:
    return {
        name: field
        for name, field in serializer.fields.items()
        if not field.read_only and not field.style.get("hidden")
    }


def read_form(serializer: Any, posted: Any, prefix: str = "") -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, field in inputs_of(serializer).items():
        path, kind = prefix + name, kind_of(field)
        if kind == "group":
            if not field.style.get("optional") or posted.get(path) == "true":
                data[name] = read_form(field, posted, f"{path}.")
        elif path not in posted:
            continue
        elif kind == "rows":
            rows = (read_form(field.child, posted, row) for row in _row_prefixes(posted, path))
            data[name] = [row for row in rows if not _is_blank(field, row)]
        elif kind == "pairs":
            pairs = (
                (posted.get(f"{row}key"), posted.get(f"{row}value")) for row in _row_prefixes(posted, path)
            )
            data[name] = {key.strip(): value for key, value in pairs if key and key.strip()}
        elif kind == "choices":
            data[name] = [value for value in posted.getlist(path) if value]
        elif kind == "list":
            data[name] = [item.strip() for item in LIST_SEPARATOR.split(posted[path]) if item.strip()]
        elif (
            not isinstance(posted[path], str) or posted[path].strip() or getattr(field, "allow_blank", False)
        ):
            data[name] = posted[path]
        elif field.allow_null:
            data[name] = None
    return data


def _row_prefixes(posted: MultiValueDict[str, Any], path: str) -> list[str]:
    pattern = re.compile(rf"{re.escape(path)}\.[0-9]+\.")
    return list(dict.fromkeys(found[0] for name in posted if (found := pattern.match(name))))


def _is_blank(field: Any, row: dict[str, Any]) -> bool:
    """A row is left out if nothing is typed in it, or in the column that its style names as `needs`."""
    typed = [
        name
        for name, column in inputs_of(field.child).items()
        if kind_of(column) not in ("checkbox", "choice")
    ]
    return not any(row.get(name) for name in ([field.style["needs"]] if "needs" in field.style else typed))
