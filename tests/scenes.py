"""Every action's example, set on top of a campaign that is already in play, and then taken back."""

import secrets
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Max

from campaigns.core.actions import SERVICES
from campaigns.core.models import Action, Event
from campaigns.worlds.models import Sector
from ports.models import Candidate
from tests.examples import EXAMPLES
from tests.routes import API, METHODS, routes
from tests.table import SECTOR, upload

# It can be changed only before time has moved.
NOT_IN_PLAY = {"core.set_calendar"}
# Where an example counts on a new campaign.
IN_PLAY = {
    "core.advance": lambda game: (None, {"days": 1}),
    "core.change_settings": lambda game: (None, {"house_rules": {"core": {"credit": 5}}}),
    "finance.edit_loan": lambda game: (EXAMPLES["finance.edit_loan"](game)[0], {"due": "100-1199"}),
}


@cache
def endpoints():
    """The method and route of each action that the API has, by its name."""
    return {
        service.name: (method, route.removeprefix(API))
        for route, view in routes()
        for method in METHODS
        if (service := getattr(getattr(view, method, None), "service", None))
    }


def names():
    # Loading the URLs loads every service.
    assert endpoints()
    return sorted(
        name for name, service in SERVICES.items() if service.journalled and name not in NOT_IN_PLAY
    )


@dataclass
class Scene:
    game: Any
    name: str
    target: int | None
    inputs: dict[str, Any]

    @property
    def form(self):
        return f"{self.game.here}do/{self.name}/{f'{self.target}/' if self.target else ''}"

    @property
    def endpoint(self):
        return endpoints().get(self.name)

    def rewound(self):
        """The inputs, ready to be sent once more."""
        for file in (value for value in self.inputs.values() if hasattr(value, "seek")):
            file.seek(0)
        return self.inputs

    def by_api(self):
        method, route = self.endpoint
        path, key = route.replace("<int:pk>", str(self.target)), {"Idempotency-Key": secrets.token_hex(8)}
        response = self.game.call(method, path, headers=key, **self.rewound())
        assert response.status_code < 300, (self.name, response.content)


@contextmanager
def scene(game, name):
    """The example sees only what it makes itself, as it would in a new campaign."""
    standing = Action.objects.filter(campaign=game.id, undone=False)
    before = standing.count()
    try:
        yield Scene(game, name, *{**EXAMPLES, **IN_PLAY}[name](_blinkered(game)))
    finally:
        for _ in range(standing.count() - before):
            game.undo()


def _blinkered(game):
    def sector(text=SECTOR, **fields):
        made = game.post("sectors/", file=upload(text), **{"x": -9, "y": -9, **fields})
        return {world["name"]: world["id"] for world in game.list("worlds/", sector=made["id"])}

    def list_of_new(path, /, **query):
        return [row for row in game.list(path, **query) if row["id"] > newest.get(path, 0)]

    listed = {"candidates/": Candidate, "sectors/": Sector, "events/": Event}
    newest = {path: model.objects.aggregate(pk=Max("pk", default=0))["pk"] for path, model in listed.items()}
    blinkered = copy(game)
    blinkered.sector, blinkered.list = sector, list_of_new
    return blinkered
