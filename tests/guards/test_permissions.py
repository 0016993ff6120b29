"""Every route and method, found from the URL configuration, as every kind of caller."""

import re

from django.db import transaction
from django.test import Client
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.test import APIClient

from campaigns.access.models import Membership
from campaigns.core import actions
from campaigns.core.fields import Owned
from tests.monkey import Monkey, lively_campaign
from tests.routes import METHODS, routes
from tests.table import Referee, Table, game_tables

OPEN_TO_ALL = {"/healthz", "/sign-in/", "/api/v1/schema/", "/api/v1/docs/"}


def addresses(game, ship, start):
    found = [
        (re.sub(r"<[^>]+>", str(ship["id"]), route.replace("<int:campaign>", str(game.id))), view)
        for route, view in routes()
        if route.startswith(start)
    ]
    assert len(found) > 30
    return found


def status(client, method, address):
    """Whatever the request does is taken back."""
    with transaction.atomic():
        code = getattr(client, method)(address).status_code
        transaction.set_rollback(True)
    return code


def bearing(secret):
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def cast(referee):
    game = referee.campaign("merchant")
    ship = game.ship()
    partner = Referee("partner")
    Membership.objects.create(campaign_id=game.id, referee=partner.user)
    revoked, live = game.link(ship=ship), game.link(ship=ship)
    game.delete(f"links/{game.list('links/')[0]['id']}/")
    return game, ship, partner, [link.split("/")[2] for link in (live, revoked)]


def test_the_api_answers_each_caller_as_it_should(referee, outsider):
    game, ship, partner, link_secrets = cast(referee)
    elsewhere = Referee("referee", campaign_id=referee.campaign().id)
    reader = Referee("referee", read_only=True)
    for address, view in addresses(game, ship, "/api/v1/campaigns/<int:campaign>/"):
        for method in (method for method in METHODS if hasattr(view, method)):
            case = f"{method} {address}"
            for stranger in (APIClient(), game.browser(), *map(bearing, link_secrets)):
                assert getattr(stranger, method)(address).status_code == 401, case
            for other in (outsider, elsewhere):
                assert getattr(other.api, method)(address).status_code == 404, case
            owner = status(referee.api, method, address)
            assert owner in (200, 201, 204, 400, 404, 409), case
            deletes_it = (method, address) == ("delete", f"/api/v1/campaigns/{game.id}/")
            assert status(partner.api, method, address) == (409 if deletes_it else owner), case
            holds_secrets = re.search("/(links|archive)/", address)
            assert status(reader.api, method, address) == (
                403 if method != "get" or holds_secrets else owner
            ), case


def test_pages_open_to_the_campaigns_referees_alone(referee, outsider):
    game, ship, partner, link_secrets = cast(referee)
    owner, co_referee, stranger = (
        game.browser(),
        Table(partner, game.id).browser(),
        Table(outsider, 0).browser(),
    )
    for address, _ in addresses(game, ship, "/c/"):
        for method in ("get", "post"):
            case = f"{method} {address}"
            for nobody in (Client(), referee.api, *map(bearing, link_secrets)):
                response = getattr(nobody, method)(address)
                assert response.status_code == 405 or response.url.startswith("/sign-in/"), case
            assert getattr(stranger, method)(address).status_code in (404, 405), case
            if method == "get":
                assert status(co_referee, method, address) == status(owner, method, address), case


def test_nothing_else_is_open_to_nobody(game):
    others = [route for route, _ in routes() if "<int:campaign>" not in route and route not in OPEN_TO_ALL]
    assert len(others) > 8
    before = game_tables()
    for route in others:
        for method in METHODS:
            response = getattr(Client(), method)(re.sub(r"<[^>]+>", "1", route))
            is_dead_link = route.startswith("/recover/") and b"has been used" in response.content
            assert response.status_code in (302, 401, 404, 405) or is_dead_link, f"{method} {route}"
    assert game_tables() == before


def id_fields(field):
    if isinstance(field, serializers.RelatedField):
        yield field
    for inner in (getattr(field, "child", None), getattr(field, "child_relation", None)):
        yield from id_fields(inner) if inner else ()
    for inner in field.fields.values() if isinstance(field, serializers.Serializer) else ():
        yield from () if inner.read_only else id_fields(inner)


def test_another_campaigns_id_is_refused_in_every_field_and_as_every_target(referee):
    theirs, mine = lively_campaign(referee), referee.campaign("merchant")
    monkey = Monkey(theirs, seed=0)
    for _ in range(250):
        monkey.play()
    game, their_game = mine.as_stored(), monkey.game()
    tried = 0
    for service in actions.SERVICES.values():
        if service.on and (pk := monkey.row(their_game, service.on)):
            assert mine.browser().post(f"{mine.here}do/{service.name}/{pk}/").status_code == 404, service.name
        for field in id_fields(service.takes(context={"game": game})):
            assert isinstance(field, Owned), f"{service.name} takes an id that is not scoped"
            if pk := monkey.row(their_game, field.model):
                tried += 1
                try:
                    accepted = field.run_validation(pk)
                except ValidationError:
                    accepted = None
                assert accepted is None, f"{service.name}.{field.field_name}"
    assert tried > 40
    their_ship = theirs.list("ships/")[0]
    assert "no ship" in mine.refused("links/", 400, ship=their_ship["id"])
    assert "no account" in mine.refused("entries/", 400, "get", account=their_ship["account"])
