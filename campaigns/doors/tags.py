"""Template tags, available in every template."""

import json
import re
from typing import Any

from django import template
from django.template import Context
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.core import events, services, words
from campaigns.core.actions import SERVICES
from campaigns.core.models import Subject
from campaigns.doors import controls
from campaigns.doors.action_form import ActionForm, action_url, fresh_key
from campaigns.doors.forms import Widget
from campaigns.doors.hooks import NAVIGATION, Panel, in_order

MOST_ROLLS_UNFOLDED = 8

register = template.Library()
register.filter("signed", words.signed)


@register.filter
def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.simple_tag(takes_context=True)
def money(context: Context, amount: int) -> str:
    """An amount with the campaign's currency."""
    return str(context["style"].money(amount))


@register.simple_tag(takes_context=True)
def date(context: Context, day: int) -> str:
    return str(context["style"].date(day))


@register.simple_tag
def change(amount: int, out: bool = False) -> SafeString:
    """A gain or a loss, told apart by sign as well as colour."""
    amount = -amount if out else amount
    return format_html(
        '<span class="figure {}">{}</span>',
        "loss" if amount < 0 else "gain" if amount else "",
        words.signed(amount),
    )


@register.simple_tag
def rolls(thrown: list[dict[str, Any]]) -> SafeString:
    """Each as a line: Normal trade 2d6 [4][5] +1 Rainmaking = 10 → +1 × Cr15,000."""
    lines = (
        (
            roll["label"],
            roll["dice"],
            format_html_join("", '<span class="die">{}</span>', zip(roll["faces"])),
            sum_of(roll),
        )
        for roll in thrown
    )
    shown = format_html_join("", '<p class="roll">{} {} {} {}</p>', lines)
    if len(thrown) <= MOST_ROLLS_UNFOLDED:
        return shown
    return format_html('<details><summary class="note">{} rolls</summary>{}</details>', len(thrown), shown)


@register.simple_tag
def sum_of(roll: dict[str, Any]) -> str:
    """What follows a roll's faces."""
    parts = [f"{words.signed(modifier['value'])} {modifier['label']}" for modifier in roll["modifiers"]]
    parts.append(f"= {figure(roll['total'])}")
    if roll["outcome"]:
        parts.append(f"→ {roll['outcome']}")
    if roll.get("entered"):
        parts.append("(the table's dice)")
    return " ".join(parts)


@register.simple_tag(takes_context=True)
def control(context: Context, widget: Widget, in_table: bool = False) -> SafeString:
    form_url = context["form"].url if widget.kind == "choice" and "form_id" in context else ""
    here = context.get("here") or ""
    return SafeString(controls.control(widget, here=here, form_url=form_url, in_table=in_table))


@register.filter
def element_id(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", text)


@register.simple_tag(takes_context=True)
def open_form(
    context: Context, action: str, target: Any = None, text: str = "", css: str = "", **chosen: Any
) -> SafeString:
    """A button that opens an action's form. Keywords fill in its fields."""
    url = action_url(context["game"], action, target, chosen)
    return format_html(
        '<button type="button" class="{}" hx-get="{}">{}</button>', css, url, text or SERVICES[action].label
    )


@register.simple_tag(takes_context=True)
def do(
    context: Context, action: str, target: Any = None, text: str = "", css: str = "", **chosen: Any
) -> SafeString:
    """A button that carries out an action at one click. If it is refused, its form opens with the reason."""
    game = context["game"]
    url = action_url(game, action, target, chosen)
    values: dict[str, Any] = {"_key": fresh_key()}
    if not SERVICES[action].journalled:
        values["_revision"] = game.campaign.revision
    return format_html(
        # The id lets the keyboard's focus survive the page's refresh.
        '<button type="button" id="do{}" class="{}" hx-post="{}" hx-vals="{}">{}</button>',
        element_id(url),
        css,
        url,
        json.dumps(values),
        text or SERVICES[action].label,
    )


@register.simple_tag(takes_context=True)
def form(
    context: Context, action: str, target: Any = None, place: str = "page", text: str = "", **chosen: Any
) -> str:
    """An action's form, standing in the page; with place="line", on one line."""
    query = MultiValueDict({name: [str(getattr(value, "pk", value))] for name, value in chosen.items()})
    drawn = ActionForm(context["game"], SERVICES[action], target, query)
    return _render(
        context, "doors/form.html", {**drawn.context(place, drawn.starting_values, {}), "text": text}
    )


@register.simple_tag(takes_context=True)
def panel(context: Context, shown: Panel) -> str:
    return _render(context, shown.template, shown.context)


@register.simple_tag(takes_context=True)
def navigation(context: Context) -> list[Any]:
    return in_order(NAVIGATION.all(context["game"]))


@register.simple_tag(takes_context=True)
def clock(context: Context) -> dict[str, Any]:
    """What stands beside the date on every page but the dashboard."""
    game = context["game"]
    return {
        "in_words": game.calendar.describe(game.day),
        "needs_referee": events.any_waiting(game),
        "undoable": services.next_to_undo(game),
    }


@register.simple_tag(takes_context=True)
def account_names(context: Context, shown: list[dict[str, Any]]) -> dict[int, Subject]:
    """The accounts in these events' entries, for the `event` partial."""
    pks = {
        entry[side]
        for event in shown
        for entry in event["entries"]
        for side in ("from_account", "to_account")
    }
    return dict(context["game"].many(Subject, pks - {None}))


@register.filter
def lookup(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key, "")


def _render(context: Context, name: str, values: dict[str, Any]) -> str:
    assert context.template
    with context.push(values):
        return context.template.engine.get_template(name).render(context)
