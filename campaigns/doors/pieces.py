"""What any template can call: an action's button or form, a panel, and the frame of a campaign's pages."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse
from django.utils.datastructures import MultiValueDict
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from campaigns.core import events, services
from campaigns.core.actions import SERVICES
from campaigns.core.models import Subject
from campaigns.doors.action_form import ActionForm, action_url, fresh_key
from campaigns.doors.filters import element_id
from campaigns.doors.hooks import NAVIGATION, Panel, in_order


@pass_context
def open_form(
    context: Context, action: str, target: Any = None, text: str = "", css: str = "", **chosen: Any
) -> Markup:
    """A button that opens an action's form. Keywords fill in its fields."""
    url = action_url(context["game"], action, target, chosen)
    return _button(f'class="{css}" hx-get="{escape(url)}"', text or SERVICES[action].label)


@pass_context
def do(
    context: Context, action: str, target: Any = None, text: str = "", css: str = "", **chosen: Any
) -> Markup:
    """A button that carries out an action at one click. If it is refused, its form opens with the reason."""
    game, service = context["game"], SERVICES[action]
    url = action_url(game, action, target, chosen)
    revision = "" if service.journalled else f', "_revision": {game.campaign.revision}'
    # The id lets the keyboard's focus survive the page's refresh.
    return _button(
        f'id="do{element_id(url)}" class="{css}" hx-post="{escape(url)}" '
        f"""hx-vals='{{"_key": "{fresh_key()}"{revision}}}'""",
        text or service.label,
    )


def _button(attributes: str, text: str) -> Markup:
    return Markup(f'<button type="button" {attributes}>{escape(text)}</button>')


@pass_context
def action_form(
    context: Context, action: str, target: Any = None, place: str = "page", text: str = "", **chosen: Any
) -> Markup:
    """An action's form, standing in the page; with place="line", on one line."""
    query = MultiValueDict({name: [str(getattr(value, "pk", value))] for name, value in chosen.items()})
    drawn = ActionForm(context["game"], SERVICES[action], target, query)
    return _render(
        context, "doors/form.html", {**drawn.context(place, drawn.starting_values, {}), "text": text}
    )


@pass_context
def show(context: Context, panel: Panel, **values: Any) -> Markup:
    """A panel sees the page's context, these values, and its own."""
    return _render(context, panel.template, {**values, **panel.context})


def _render(context: Context, name: str, values: dict[str, Any]) -> Markup:
    return Markup(context.environment.get_template(name).render({**context.parent, **values}))


@pass_context
def navigation(context: Context) -> list[Any]:
    return in_order(NAVIGATION.all(context["game"]))


@pass_context
def clock(context: Context) -> dict[str, Any]:
    """What stands beside the date on every page but the dashboard."""
    game = context["game"]
    return {
        "in_words": game.calendar.describe(game.day),
        "needs_referee": bool(events.newest(game, inbox=True, limit=1).rows),
        "undoable": services.next_to_undo(game),
    }


@pass_context
def account_names(context: Context, shown: list[dict[str, Any]]) -> dict[int, Subject]:
    """The accounts in these events' entries."""
    pks = {
        entry[side]
        for event in shown
        for entry in event["entries"]
        for side in ("from_account", "to_account")
    }
    return dict(context["game"].many(Subject, pks - {None}))


@pass_context
def querystring(context: Context, **changes: Any) -> str:
    """This page's own, changed; None takes a value out."""
    query = context["request"].GET.copy()
    for name, value in changes.items():
        query.setlist(name, [] if value is None else [value])
    return f"?{query.urlencode()}"


def address_of(route: str, *parts: Any) -> str:
    return reverse(route, args=parts)


ALL: tuple[Callable[..., Any], ...] = (
    *(open_form, do, action_form, show),
    *(navigation, clock, account_names, querystring, address_of),
)
