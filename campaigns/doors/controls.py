"""One widget's box, list or tick as HTML. A table of house rules has a thousand, too many for a template."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from campaigns.doors.forms import Widget

Attributes = Mapping[str, str | int | None]


def control(widget: Widget, *, here: str, form_url: str, in_table: bool) -> str:
    named = _named(widget, in_table=in_table)
    if widget.kind == "checkbox":
        unticked = _tag("input", {"type": "hidden", "name": widget.name, "value": "false"})
        return unticked + _tag(
            "input", {"type": "checkbox", **named, "value": "true", "checked": widget.value}
        )
    if widget.kind == "choice":
        options = "".join(
            f"{_tag('option', {'value': value, 'selected': chosen})}{escape(text)}</option>"
            for value, text, chosen in widget.options
        )
        return f"{_tag('select', {**named, **_redrawing(widget, form_url)})}{options}</select>"
    if widget.kind == "file":
        return _tag("input", {"type": "file", "name": widget.name, "id": widget.id, "hx-preserve": True})
    if widget.style.get("base_template"):
        return f"{_tag('textarea', {**named, 'rows': 3})}{escape(str(widget.value))}</textarea>"
    return _box(widget, {**named, "aria-required": widget.required and not in_table and "true"}, here)


def _named(widget: Widget, *, in_table: bool) -> Attributes:
    named = {"name": widget.name, **({"aria-label": widget.label} if in_table else {"id": widget.id})}
    if widget.errors:
        named.update({"aria-invalid": "true", "aria-describedby": f"{widget.id}-error"})
    elif widget.help and not in_table:
        named["aria-describedby"] = f"{widget.id}-help"
    return named


def _redrawing(widget: Widget, form_url: str) -> Attributes:
    if widget.style.get("reload"):
        return {"hx-get": form_url, "hx-include": "closest form", "hx-params": f"_form,name,{widget.name}"}
    return {"hx-post": form_url, "hx-vals": '{"_refill": "yes"}'} if widget.style.get("refill") else {}


def _box(widget: Widget, named: Attributes, here: str) -> str:
    style = widget.style
    box = {**named, "value": str(widget.value), "autocomplete": "off", "class": widget.numeric and "figure"}
    if style:
        box.update(size=style.get("size"), placeholder=style.get("placeholder"))
    lookup, suggestions = style.get("lookup"), style.get("suggestions", ())
    if not (lookup or suggestions):
        return _tag("input", box)
    list_id = f"{widget.id}-list"
    options = "".join(f"{_tag('option', {'value': text})}</option>" for text in suggestions)
    box.update({"list": list_id, "data-lookup": lookup and here + lookup})
    return f"{_tag('input', box)}{_tag('datalist', {'id': list_id})}{options}</datalist>"


def _tag(name: str, attributes: Attributes) -> str:
    """An attribute that is True stands bare; one that is False or None is left out."""
    written = [
        (_attribute if key == "value" else _usual_attribute)(key, value)
        for key, value in attributes.items()
        if value is not None and value is not False
    ]
    return f"<{name}{''.join(written)}>"


def _attribute(key: str, value: str | int) -> str:
    return f" {key}" if value is True else f' {key}="{escape(str(value))}"'


# A table's rows, and one drawing of a form and the next, have all but their values in common.
_usual_attribute = lru_cache(maxsize=8192, typed=True)(_attribute)
