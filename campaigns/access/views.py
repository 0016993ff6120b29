from typing import Any

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.views import LoginView, PasswordChangeView, PasswordResetConfirmView
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.access import invitations, referees, setup
from campaigns.access.referees import BACKEND


class NewReferee(UserCreationForm):
    """Django's form, with fewer words. A refusal still gives the whole rule."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "One word."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""


class SignIn(LoginView):
    template_name = "access/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_set_up=setup.is_needed(), **kwargs)


@transaction.atomic
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    with connection.cursor() as cursor:
        # Two people opening the link together must not both become the first referee.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('first referee'))")
    if not setup.is_open(secret):
        return redirect("sign_in")
    form = NewReferee(request.POST or None)
    if form.is_valid():
        login(request, form.save(), BACKEND)
        return redirect("home")
    return render(request, "access/set_up.html", {"form": form})


@never_cache
@transaction.atomic
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = invitations.find(secret)
    if invitation is None:
        return render(request, "access/join.html", status=404)
    form = NewReferee(request.POST or None)
    if request.method == "POST" and (request.user.is_authenticated or form.is_valid()):
        if not request.user.is_authenticated:
            login(request, form.save(), BACKEND)
        invitations.accept(invitation, request.user)
        return redirect(f"/c/{invitation.campaign_id}/")
    return render(request, "access/join.html", {"invitation": invitation, "form": form})


class ChangePassword(PasswordChangeView):
    template_name = "access/password.html"
    success_url = "/account/?password=changed"


class Recover(PasswordResetConfirmView):
    """Opened by the link that `starpurser recover` prints."""

    template_name = "access/password.html"
    post_reset_login = True
    post_reset_login_backend = BACKEND
    success_url = "/"

    def form_valid(self, form: Any) -> HttpResponse:
        referees.unlock(form.user)
        return super().form_valid(form)
