"""Forms that only ask, such as a search: their fields are in the address."""

from typing import Any

from django.http import HttpRequest

from campaigns.core.fields import Order
from campaigns.core.game import Game
from campaigns.doors import forms
from campaigns.doors.endpoints import filled_in


class Question:
    def __init__(self, request: HttpRequest, game: Game, takes: type[Order], **chosen: Any) -> None:
        self._typed = filled_in(request.GET)
        self._order = takes(data=self._typed, context={"game": game, "from_page": True, "chosen": chosen})

    def answers(self) -> dict[str, Any] | None:
        """None if the form has a mistake, which `sections` then shows."""
        return dict(self._order.validated_data) if self._order.is_valid() else None

    def sections(self, form_id: str, *, asked: bool = True, **starting: Any) -> list[dict[str, Any]]:
        errors = self._order.errors if asked and not self._order.is_valid() else {}
        return forms.sections(self._order, {**starting, **self._typed}, errors, form_id)
