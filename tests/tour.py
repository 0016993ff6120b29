"""An address for every read, found from the URL configuration, on a campaign from `history.py`."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from campaigns.core import house_rules
from campaigns.core.actions import SERVICES
from campaigns.core.models import Action
from tests.routes import name_of, routes

FILES = re.compile(r"/archive/|/export/|/files/.|ledger\.csv")
ACTION_FORMS = re.compile(r"/do/")
ONLY_POSTED = re.compile(r"^/(sample|sign-out)/|/(invite|withdraw|remove|change|revoke|players/show)/$")
# These are for someone who is not signed in.
ENTRANCES = re.compile(r"^/(healthz|join|recover|set-up|sign-in)")


@dataclass(frozen=True)
class Read:
    name: str
    address: str


class Tour:
    def __init__(self, history):
        self.history, self.game = history, history.game
        self.home, self.next_door = history.trader["line"]

    def reads(self):
        for route, view in routes():
            skipped = any(kind.search(route) for kind in (FILES, ACTION_FORMS, ONLY_POSTED, ENTRANCES))
            if not skipped and (view is None or hasattr(view, "get")):
                for variant, filled in self.variants(route):
                    yield Read(f"{name_of(route)} {variant}".strip(), filled)

    def variants(self, route):
        """A route's addresses: the bare one unless it needs a query, and its usual queries."""
        if "<slug:label>" in route:
            for app in house_rules.apps_with_rules():
                yield app.label, self.filled(route.replace("<slug:label>", app.label))
            return
        address = self.filled(route)
        for name, query in self.queries().get(name_of(route), {"": {}}).items():
            yield name, f"{address}?{urlencode(query)}" if query else address
        if "<slug:secret>" in route:
            yield "of a character", address.replace(self.history.link, self.history.character_link)
        if re.search(r"ships/<int:pk>/(finance|forecast|statement)/", route):
            yield (
                "with a rainmaker",
                address.replace(f"ships/{self.history.trader['id']}/", f"ships/{self.history.roller['id']}/"),
            )

    def queries(self):
        ship, there = self.history.trader["id"], self.history.onward(self.history.trader)
        ledger = {
            "oldest": {"cursor": "p"},
            "by category": {"category": "fuel"},
            "by text": {"search": "fuel"},
        }
        return {
            "ships/…/": {"": {}, **ledger},
            "ships/…/market/estimate/": {"": {"destination": there}},
            "worlds/": {"": {}, "by name": {"search": "kalor"}},
            "worlds/suggestions/": {"": {"q": "ka"}},
            "society/names/": {"": {"q": "pi"}},
            "API entries/": {"": {}, "of an account": {"account": ship}},
            "API events/": {"": {}, "of a ship": {"ship": ship}, "in the inbox": {"inbox": "true"}},
            "API actions/": {"": {}, "of a ship": {"ship": ship}},
            "API worlds/": {"": {}, "by name": {"search": "kalor"}},
            "API route/": {"": {"from": self.home, "to": self.next_door, "jump": 2}},
            "API ships/…/estimate/": {"": {"destination": there}},
        }

    def filled(self, route):
        route = route.replace("<int:campaign>", str(self.game.id)).replace(
            "/p/<slug:secret>/", self.history.link
        )
        if "<int:number>" in route:
            advances = Action.objects.filter(
                campaign=self.game.id, name=SERVICES["core.advance"].name, undone=False
            )
            route = route.replace("<int:number>", str(advances.latest("number").number))
        return re.sub(r"([a-z]+)/<int:pk>", lambda found: f"{found[1]}/{self.one_of(found[1])}", route)

    def one_of(self, noun):
        history = self.history
        ship = history.trader["id"]
        known = {"ships": ship, "accounts": ship, "characters": history.captain["id"], "worlds": self.home}
        if noun in known:
            return known[noun]
        path = {"cargo": f"ships/{ship}/hold/", "passengers": f"ships/{ship}/passengers/"}.get(
            noun, f"{noun}/"
        )
        return next(row["id"] for row in self.game.list(path) if row["id"])
