"""What changes something and is not an action: campaigns, links, tokens, invitations and signing in."""

import re
from functools import partial

from campaigns.access.models import Invitation, Membership, PlayerLink, Token
from tests.benchmarks.bench import Row, family, medians, seconds
from tests.routes import name_of, routes
from tests.table import PASSWORD, Referee
from tests.tour import ONLY_POSTED

TIMES = 5
# A password is slow to check on purpose, a sample plays a year, and a deletion first backs everything up.
WATCHED = re.compile(r"sign-in|sample|DELETE API $")
# An archive is timed with the files. The rest are a password's check, or end the session.
ELSEWHERE = re.compile(r"/import/$|/(join|recover|set-up|sign-out|account/password)/")


def newest(model):
    return model.objects.latest("pk").pk


def writes(bench):
    """By route and method: a function that prepares one request, and returns it."""
    game, ship = bench.large.game, bench.large.trader
    partner = Referee("partner").user

    def form(address, **fields):
        return partial(bench.submit, address, **fields)

    def after(prepare, address, model):
        prepare()
        return form(address.format(newest(model)))

    def new_link():
        return game.post("links/", ship=ship["id"])

    invite, token = form(f"{game.here}sharing/invite/"), form("/account/", name="A tool")
    return {
        "POST /api/v1/campaigns/": lambda: bench.campaign,
        "PATCH API ": lambda: partial(game.patch, "", name="Benchmark"),
        "POST API links/": lambda: new_link,
        "DELETE API links/…/": lambda: partial(game.delete, f"links/{new_link()['id']}/"),
        "DELETE API ": lambda: partial(bench.campaign().delete, ""),
        "POST /api/v1/campaigns/sample/": lambda: (
            lambda: bench.api("post", "campaigns/sample/", preset="merchant").json()["id"]
        ),
        "POST /sample/…/": lambda: form("/sample/classic/"),
        "POST /sign-in/": lambda: form("/sign-in/", username="partner", password=PASSWORD),
        "POST /": lambda: form("/", name="Another", preset="classic"),
        "POST /account/": lambda: token,
        "POST /account/tokens/…/revoke/": lambda: after(token, "/account/tokens/{}/revoke/", Token),
        "POST change/": lambda: form(f"{game.here}change/", name="Benchmark"),
        "POST links/…/revoke/": lambda: after(new_link, game.here + "links/{}/revoke/", PlayerLink),
        "POST ships/…/players/show/": lambda: form(f"{game.here}ships/{ship['id']}/players/show/"),
        "POST characters/…/players/show/": lambda: form(
            f"{game.here}characters/{bench.large.captain['id']}/players/show/"
        ),
        "POST sharing/invite/": lambda: invite,
        "POST sharing/invitations/…/withdraw/": lambda: after(
            invite, game.here + "sharing/invitations/{}/withdraw/", Invitation
        ),
        "POST sharing/referees/…/remove/": lambda: after(
            lambda: Membership.objects.create(campaign_id=game.id, referee=partner),
            game.here + "sharing/referees/{}/remove/",
            Membership,
        ),
    }


def found_in_urls():
    for route, view in routes():
        posted = ["post"] if ONLY_POSTED.search(route) else []
        for method in ("post", "patch", "delete") if view else posted:
            is_plain = not view or (hasattr(view, method) and not hasattr(getattr(view, method), "service"))
            if is_plain and not ELSEWHERE.search(route):
                yield f"{method.upper()} {name_of(route)}"


def rows(bench):
    cases = writes(bench)
    assert not (untimed := set(found_in_urls()) - cases.keys()), untimed
    quick, referee = [], bench.browser
    for name, prepare in cases.items():
        is_watched = WATCHED.search(name)
        # Signing in as another would end the referee's session.
        bench.browser = (
            {**referee, "Cookie": referee["Cookie"].split("; ")[1]} if "sign-in" in name else referee
        )
        measured, unit = medians(
            (seconds(prepare()), bench.healthz()) for _ in range(1 if is_watched else TIMES)
        )
        row = Row(f"`{name.strip()}`", measured, "`/healthz`", unit, None if is_watched else 40)
        if is_watched:
            yield row
        else:
            quick.append(row)
    bench.browser = referee
    yield from family("Other changes", quick)
