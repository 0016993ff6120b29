"""A referee's own page: API tokens and the password."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import scope, tokens
from campaigns.access.models import Token
from campaigns.dashboard.serializers import TokenOrder
from campaigns.doors import forms
from campaigns.doors.formdata import read_form
from campaigns.doors.pages import signed_in


@signed_in
def account(request: HttpRequest) -> HttpResponse:
    referee: Any = request.user
    order, secret = TokenOrder(), None
    order.fields["campaign_id"].choices = list(scope.campaigns_of(referee).values_list("pk", "name"))  # type: ignore[attr-defined]
    typed: dict[str, Any] = {}
    errors: dict[str, Any] = {}
    if request.method == "POST":
        order.initial_data = read_form(order, request.POST)
        if order.is_valid():
            secret = tokens.issue(referee, **order.validated_data)
        else:
            typed, errors = order.initial_data, order.errors
    context = {
        "secret": secret,
        "tokens": Token.objects.filter(referee=referee).select_related("campaign").order_by("-pk"),
        "sections": forms.sections(order, typed, errors, "token"),
    }
    return render(request, "dashboard/account.html", context, status=422 if errors else 200)


@require_POST
@signed_in
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    Token.objects.filter(referee=request.user.pk or 0, pk=pk).delete()
    return redirect("/account/")
