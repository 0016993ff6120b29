"""Money, dates, dice and boxes, as every template writes them: `{{ entry.amount|money }}`."""

import re
from datetime import datetime
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from campaigns.core import words
from campaigns.doors import controls
from campaigns.doors.forms import Widget

MOST_ROLLS_UNFOLDED = 8


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@pass_context
def money(context: Context, amount: int) -> str:
    """An amount with the campaign's currency."""
    return str(context["style"].money(amount))


@pass_context
def date(context: Context, day: int) -> str:
    return str(context["style"].date(day))


def real_date(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def change(amount: int, out: bool = False) -> Markup:
    """A gain or a loss, told apart by sign as well as colour."""
    amount = -amount if out else amount
    css = "loss" if amount < 0 else "gain" if amount else ""
    return Markup(f'<span class="figure {css}">{words.signed(amount)}</span>')


def rolls(thrown: list[dict[str, Any]]) -> str:
    """Each as a line: Normal trade 2d6 [4][5] +1 Rainmaking = 10 → +1 × Cr15,000."""
    shown = "".join(map(_roll, thrown))
    if len(thrown) > MOST_ROLLS_UNFOLDED:
        shown = f'<details><summary class="note">{len(thrown)} rolls</summary>{shown}</details>'
    return shown and Markup(shown)


def _roll(roll: dict[str, Any]) -> str:
    faces = "".join(f'<span class="die">{face:d}</span>' for face in roll["faces"])
    return (
        f'<p class="roll">{escape(roll["label"])} {escape(roll["dice"])} {faces} {escape(sum_of(roll))}</p>'
    )


def sum_of(roll: dict[str, Any]) -> str:
    """What follows a roll's faces."""
    parts = [f"{words.signed(modifier['value'])} {modifier['label']}" for modifier in roll["modifiers"]]
    parts.append(f"= {figure(roll['total'])}")
    if roll["outcome"]:
        parts.append(f"→ {roll['outcome']}")
    if roll.get("entered"):
        parts.append("(the table's dice)")
    return " ".join(parts)


@pass_context
def control(context: Context, widget: Widget, in_table: bool = False) -> Markup:
    form_url = context["form"].url if widget.kind == "choice" and "form_id" in context else ""
    here = context["here"] if "lookup" in widget.style else ""
    return Markup(controls.control(widget, here=here, form_url=form_url, in_table=in_table))


def element_id(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", text)


ALL = (figure, money, date, real_date, change, rolls, sum_of, control, element_id)
