"""An action's form: where it posts, what its address has fixed, and what it shows."""

import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.utils.datastructures import MultiValueDict

from campaigns.core.actions import Service
from campaigns.core.fields import Owned
from campaigns.core.game import Game
from campaigns.doors import forms
from campaigns.doors.formdata import inputs_of, kind_of, read_form
from campaigns.doors.problems import sentences


def fresh_key() -> str:
    return secrets.token_urlsafe(12)


def action_url(game: Game, name: str, target: Any, chosen: Mapping[str, Any]) -> str:
    pk = getattr(target, "pk", target)
    query = urlencode({name: getattr(value, "pk", value) for name, value in chosen.items()}, doseq=True)
    return f"/c/{game.campaign_id}/do/{name}/{f'{pk}/' if pk else ''}{f'?{query}' if query else ''}"


class ActionForm:
    """Values in the address start the form off. Those that name a row are fixed, and are not drawn."""

    def __init__(self, game: Game, service: Service, target: Any, query: MultiValueDict[str, str]) -> None:
        self.game, self.service, self.target = game, service, target
        context = {"game": game, "chosen": query.dict(), "from_page": True}
        self.serializer = service.takes(target, context=context)
        self.chosen: dict[str, Any] = {}
        self.fixed: dict[str, Any] = {}
        for name, field in self.serializer.fields.items():
            if name in query and not field.read_only:
                many = kind_of(field) in ("choices", "list")
                value = self.chosen[name] = query.getlist(name) if many else query[name]
                if isinstance(field, Owned) and str(value).isdecimal():
                    self.chosen[name] = self.fixed[name] = int(str(value)[:18])
                elif field.style.get("hidden"):
                    self.fixed[name] = value
                elif value == "" and field.allow_null:
                    self.chosen[name] = None

    @cached_property
    def url(self) -> str:
        return action_url(self.game, self.service.name, self.target, self.fixed)

    @property
    def has_files(self) -> bool:
        return any(kind_of(field) == "file" for field in self.serializer.fields.values())

    @cached_property
    def starting_values(self) -> dict[str, Any]:
        return forms.starting_values(self.serializer, self.chosen, edits=self.service.edits)

    def data(self, posted: MultiValueDict[str, Any]) -> dict[str, Any]:
        """A bare button sends only what its address holds."""
        return {**read_form(self.serializer, posted), **self.fixed} if "_form" in posted else self.chosen

    def context(self, place: str, values: Mapping[str, Any], errors: Mapping[str, Any]) -> dict[str, Any]:
        """`place` is "dialog", "page" or "line"."""
        form_id = f"{place}-{self.service.name}-{getattr(self.target, 'pk', '')}".replace(".", "-")
        form_id += "".join(f"-{value}" for value in self.fixed.values() if str(value).isalnum())
        drawn = inputs_of(self.serializer).keys() - self.fixed.keys()
        rows = [self.target] if self.target else []
        rows += [
            self.game.get(field.model, pk)
            for name, pk in self.fixed.items()
            if isinstance(field := self.serializer.fields[name], Owned)
        ]
        return {
            "form": self,
            "place": place,
            "form_id": form_id,
            "key": fresh_key(),
            "about": [row for row in rows if row],
            "explanation": self.service.run.__doc__,
            "sections": forms.sections(self.serializer, values, errors, form_id, fixed=self.fixed),
            "problems": [text for name in errors.keys() - drawn for text in sentences(errors[name])],
        }
