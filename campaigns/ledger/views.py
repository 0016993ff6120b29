from django.http import HttpRequest, HttpResponse

from campaigns.core.actions import find
from campaigns.core.game import Game
from campaigns.core.models import Subject, subject_model
from campaigns.doors import forms
from campaigns.doors.endpoints import validated
from campaigns.doors.formdata import read_form
from campaigns.doors.pages import campaign_page, render, render_tab
from campaigns.ledger import fields, schedule, selectors, statements
from campaigns.ledger.serializers import EntryFilters, StatementFilters


@campaign_page
def ledger(request: HttpRequest, game: Game, kind: str, pk: int) -> HttpResponse:
    subject = find(game, subject_model(kind), pk)
    filters = EntryFilters(context={"game": game})
    typed = filters.initial_data = read_form(filters, request.GET)
    wanted = filters.validated_data if filters.is_valid() else {}
    page = selectors.entries(game, account=subject, cursor=request.GET.get("cursor"), **wanted)
    return render_tab(
        request,
        game,
        subject,
        "ledger/ledger.html",
        page=page,
        lines=selectors.lines(game, subject, page.rows),
        filtered=bool(typed),
        sections=forms.sections(filters, typed, filters.errors, "filter"),
    )


@campaign_page
def statement(request: HttpRequest, game: Game, kind: str, pk: int) -> HttpResponse:
    subject = find(game, subject_model(kind), pk)
    shown = statements.statement(game, subject, **validated(StatementFilters, request.GET.dict()))
    return render_tab(
        request,
        game,
        subject,
        "ledger/statement.html",
        statement=shown,
        chart=statements.cash_chart(game, subject, shown),
        rows=[(month, [month.categories.get(name) for name in shown.categories]) for month in shown.months],
        net=shown.closing - shown.opening,
        recurring=[(entry, sign * entry.amount) for entry, sign in schedule.of_subject(game, subject)],
    )


@campaign_page
def suggestions(request: HttpRequest, game: Game) -> HttpResponse:
    kind, typed = request.GET.get("kind"), request.GET.get("search", "").replace("\0", "").strip()[:200]
    model = subject_model(kind) if kind in (Subject.SHIP, Subject.CHARACTER) else Subject
    found = fields.holders(game, model, name__icontains=typed)
    options = [(text, holder.subject_kind) for text, holder in found]
    return render(request, game, "doors/parts.html#suggestions", options=options)
