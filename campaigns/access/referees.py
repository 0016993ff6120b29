"""Referees' accounts. Names match in any letter case."""

from typing import Any

from axes.utils import reset
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_encode

from campaigns.core.compiled import Compiled, blank

BACKEND = f"{__name__}.AnyCaseBackend"

_REFEREE = Compiled(lambda: User.objects.filter(pk=blank("pk"), is_active=True))


def named(name: str) -> User | None:
    return User.objects.filter(username__iexact=name).first()


def check_new_name(name: str) -> None:
    User._meta.get_field("username").clean(name, None)
    if named(name):
        raise ValidationError(f"There is already a referee called {name}.")


def add(name: str, password: str) -> User:
    return set_password(User(username=User.normalize_username(name)), password)


def set_password(referee: User, password: str) -> User:
    validate_password(password, referee)
    referee.set_password(password)
    referee.save()
    unlock(referee)
    return referee


def recovery_path(referee: User) -> str:
    """A link by which a referee chooses a new password. It works once."""
    return f"/recover/{urlsafe_base64_encode(str(referee.pk).encode())}/{default_token_generator.make_token(referee)}/"


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Wrong passwords are counted by the name in one spelling, or each change of case would get its own tries."""
    typed = (credentials or request.POST).get("username") or ""
    return User.normalize_username(typed).strip().upper()


def unlock(referee: User) -> None:
    reset(username=referee.username.upper())


class AnyCaseBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_REFEREE.rows(pk=user_id)), None)

    def authenticate(self, request: Any, username: str | None = None, password: Any = None, **_: Any) -> Any:
        referee = named(username or "")
        return super().authenticate(request, referee.username if referee else username, password)
