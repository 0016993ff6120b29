"""The one page that draws any action's form and carries it out."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods
from rest_framework.exceptions import ValidationError

from campaigns.core import actions
from campaigns.core.actions import SERVICES, Outcome
from campaigns.core.game import Game
from campaigns.core.refusal import Refusal, Shortfall
from campaigns.doors.action_form import ActionForm, fresh_key
from campaigns.doors.pages import campaign_page, changed, render

DIE = "_die:"
MOST_ROLLS_SHOWN = 100


@require_http_methods(["GET", "POST"])
@campaign_page
def act(request: HttpRequest, game: Game, name: str, pk: int | None = None) -> HttpResponse:
    service = SERVICES.get(name)
    if service is None or (service.on is None) != (pk is None) or not game.is_on(service.app):
        raise Http404
    form = ActionForm(game, service, service.target(game, pk), request.GET)
    if request.method == "GET":
        return _form(request, form, form.starting_values, {})

    posted = request.POST.copy()
    for field, file in request.FILES.items():
        posted[field] = file  # type: ignore[assignment]
    data = form.data(posted)
    if "_refill" in posted and hasattr(form.serializer, "refill"):
        return _form(request, form, form.serializer.refill(data), {})
    errors: dict[str, Any]
    try:
        return _carry_out(request, form, _request(request.POST, data, pk))
    except ValidationError as error:
        errors = error.detail if isinstance(error.detail, dict) else {"": error.detail}
        short = False
    except Refusal as refusal:
        errors = {refusal.field or "": [str(refusal)]}
        short = isinstance(refusal, Shortfall)
    if "dice" in errors:
        return _dice(request, form, None, errors["dice"])
    values = data if "_form" in posted else form.starting_values
    return _form(request, form, values, errors, short=short or "_overdraft" in posted)


def _request(posted: QueryDict, data: dict[str, Any], pk: int | None) -> actions.Request:
    revision = posted.get("_revision", "")
    return actions.Request(
        data,
        pk,
        dice=_typed_faces(posted),
        salt=fresh_key() if "_reroll" in posted else posted.get("_salt", "").replace("\0", "")[:100],
        revision=int(revision[:9]) if revision.isdecimal() else None,
        allow_overdraft="_overdraft" in posted,
        key=posted.get("_key"),
        from_page=True,
    )


def _typed_faces(posted: QueryDict) -> dict[str, list[int | None]]:
    typed = {
        name[len(DIE) :]: [face.strip() for face in faces]
        for name, faces in posted.lists()
        if name.startswith(DIE)
    }
    for face in (face for faces in typed.values() for face in faces):
        if face and not (face.isdecimal() and len(face) < 8):
            raise ValidationError({"dice": [f"“{face[:20]}” is not a face of a die."]})
    return {
        key: [int(face) if face else None for face in faces] for key, faces in typed.items() if any(faces)
    }


def _carry_out(request: HttpRequest, form: ActionForm, asked: actions.Request) -> HttpResponse:
    game, service = form.game, form.service

    def perform(*, preview: bool) -> Outcome:
        return actions.perform(service, game.campaign_id, request.user.pk, replace(asked, preview=preview))  # type: ignore[arg-type]

    if "_preview" in request.POST and service.report:
        return _form(request, form, asked.data, {}, outcome=perform(preview=True))
    if game.campaign.own_dice and service.journalled and not request.FILES and "_confirm" not in request.POST:
        preview = perform(preview=True)
        if any(event["rolls"] for event in preview["events"]):
            return _dice(request, form, preview, [], asked.salt)

    outcome = perform(preview=False)
    onward = service.then(game.campaign_id, outcome["result"]) if service.then else None
    if "HX-Request" not in request.headers:
        return redirect(onward or f"/c/{game.campaign_id}/")
    report = service.report and _in_dialog(
        render(request, game, "doors/report.html", service=service, outcome=outcome)
    )
    return changed(outcome["summary"], onward=onward, report=report or None)


def _form(request: HttpRequest, form: ActionForm, values: Any, errors: Any, **extra: Any) -> HttpResponse:
    place = request.POST.get("_form") or request.GET.get("_form")
    # A form in the page is redrawn where it stands, unless the dice dialog sent it.
    in_page = place in ("page", "line") and "_revision" not in request.POST
    context = {**form.context(str(place) if in_page else "dialog", values, errors), **extra}
    status = 422 if errors else 200
    if "HX-Request" not in request.headers:
        return render(request, form.game, "doors/form_page.html", status, **{**context, "place": "page"})
    response = render(request, form.game, "doors/form.html", status, **context)
    return response if in_page else _in_dialog(response)


def _dice(
    request: HttpRequest, form: ActionForm, preview: Outcome | None, errors: Any, salt: str = ""
) -> HttpResponse:
    """The rolls that an action would make, with boxes for the table's own faces."""
    if preview is None:
        response = render(request, form.game, "doors/parts.html#dice_problems", 422, problems=errors)
        response.headers["HX-Retarget"], response.headers["HX-Reswap"] = "#dice-problems", "outerHTML"
        return response
    shown: list[dict[str, Any]] = []
    rolls = 0
    for event in preview["events"]:
        if rolls >= MOST_ROLLS_SHOWN or len(shown) >= 2 * MOST_ROLLS_SHOWN:
            break
        shown.append(event)
        rolls += len(event["rolls"])
    own = ("_key", "_salt", "_revision", "_reroll", "_confirm", "csrfmiddlewaretoken")
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in own and not name.startswith(DIE)
        for value in values
    ]
    return _in_dialog(
        render(
            request,
            form.game,
            "doors/dice.html",
            form=form,
            preview=preview,
            events=shown,
            more=len(preview["events"]) - len(shown) + preview["more_events"],
            carried=carried,
            salt=salt,
            key=fresh_key(),
        )
    )


def _in_dialog(response: HttpResponse) -> HttpResponse:
    response.headers["HX-Retarget"], response.headers["HX-Reswap"] = "#dialog-body", "innerHTML"
    return response
