"""One widget's box, list or tick as HTML. A table of house rules has a thousand, too many for a template."""

from collections.abc import Mapping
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
    note = "error" if widget.errors else "help" if widget.help and not in_table else None
    return {
        "name": widget.name,
        **({"aria-label": widget.label} if in_table else {"id": widget.id}),
        "aria-invalid": "true" if widget.errors else None,
        "aria-describedby": note and f"{widget.id}-{note}",
    }


def _redrawing(widget: Widget, form_url: str) -> Attributes:
    if widget.style.get("reload"):
        return {"hx-get": form_url, "hx-include": "closest form", "hx-params": f"_form,name,{widget.name}"}
    return {"hx-post": form_url, "hx-vals": '{"_refill": "yes"}'} if widget.style.get("refill") else {}


def _box(widget: Widget, named: Attributes, here: str) -> str:
    style = widget.style
    lookup, suggestions = style.get("lookup"), style.get("suggestions", ())
    list_id = f"{widget.id}-list" if lookup or suggestions else None
    box = {
        **named,
        "value": str(widget.value),
        "autocomplete": "off",
        "class": widget.numeric and "figure",
        "size": style.get("size"),
        "placeholder": style.get("placeholder"),
        "list": list_id,
        "data-lookup": lookup and here + lookup,
    }
    options = "".join(f"{_tag('option', {'value': text})}</option>" for text in suggestions)
    return _tag("input", box) + (
        f"{_tag('datalist', {'id': list_id})}{options}</datalist>" if list_id else ""
    )


def _tag(name: str, attributes: Attributes) -> str:
    """An attribute that is True stands bare; one that is False or None is left out."""
    written = (
        f" {key}" if value is True else f' {key}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{name}{''.join(written)}>"
