"""What is done by hand for speed comes out as Django and DRF would have it."""

from collections import defaultdict
from decimal import Decimal

import pytest
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, models
from django.db.models.deletion import Collector, ProtectedError
from rest_framework import serializers

from campaigns.core import bulk, journal
from campaigns.core.removal import Removal
from campaigns.core.representing import QuickSerializer
from campaigns.fleet.models import Ship
from campaigns.worlds.models import World
from tests.monkey import lively_campaign
from tests.routes import API, routes


class ListingCollector(Collector):
    def can_fast_delete(self, *_, **__):
        return False


def test_a_removal_takes_what_django_would(referee):
    lively_campaign(referee).advance(40)
    rows = [row for model in journal.game_models() for row in model.objects.order_by("pk")[:2]]
    assert len({type(row) for row in rows}) > 10
    for row in rows:
        removal, collector = Removal(), ListingCollector(DEFAULT_DB_ALIAS)
        removal.gather(type(row), [row.pk])
        try:
            collector.collect([row])
        except ProtectedError as error:
            assert {(key.model, pk) for key, pks in removal.protecting.items() for pk in pks} == {
                (type(user), user.pk) for user in error.protected_objects
            }
            continue
        loosened = defaultdict(set)
        for (key, _), batches in collector.field_updates.items():
            for batch in batches:
                for other in batch:
                    loosened[key].add(other.pk)
        doomed = {model: {other.pk for other in found} for model, found in collector.data.items()}
        assert (removal.doomed, removal.loosened, removal.protecting) == (doomed, loosened, {})


def test_every_key_to_a_game_row_has_a_rule_that_removal_follows():
    keys = [key for model in journal.game_models() for key in model._meta.get_fields(include_hidden=True)]
    rules = {key.on_delete for key in keys if isinstance(key, models.ForeignObjectRel)}
    assert rules <= {models.CASCADE, models.SET_NULL, models.PROTECT, models.DO_NOTHING}


def test_rows_are_updated_with_any_value(game):
    game.sector(), game.ship(), game.ship(name="Lark")
    odd = "%s $ids \\u0000 \\ ' \" {a,b} null\n\t\u2028🚀"
    for model, name, values in [
        (World, "notes", [odd, ""]),
        (World, "own_trade_codes", [[odd, None, 2**62, {"a": 0.1}], None, [], "null", False]),
        (Ship, "hyperdrive", [Decimal("1E+1"), Decimal("0.5")]),
    ]:
        rows = list(model.objects.order_by("pk")[: len(values)])
        for row, value in zip(rows, values, strict=True):
            setattr(row, name, value)
        with journal.bypass():
            bulk.update_rows(rows, [model._meta.get_field(name)])
        assert list(model.objects.order_by("pk").values_list(name, flat=True)[: len(values)]) == values


def test_lists_are_shown_as_drf_would_show_them(referee, monkeypatch):
    game = lively_campaign(referee)
    game.advance(40)
    ship = game.list("ships/")[0]["id"]
    paths = [
        route.removeprefix(API).replace("ships/<int:pk>", f"ships/{ship}")
        for route, view in routes()
        if route.startswith(API) and hasattr(view, "get") and not route.endswith(("archive/", "export/"))
    ]

    def shown():
        return {path: game.call("get", path, limit=10).content for path in paths if "<" not in path}

    quickly = shown()
    monkeypatch.setattr(QuickSerializer, "to_representation", serializers.Serializer.to_representation)
    assert quickly == shown()
    assert sum(b'"results":[{' in answer for answer in quickly.values()) > 10


def test_what_is_no_id_finds_no_row(game):
    ship = game.ship()["id"]
    assert list(game.as_stored().many(Ship, [None, "1,{", True, -(2**64), 2**63, ship])) == [ship]
    assert "<form" in game.page(f"do/fleet.place/{ship}/?to=nowhere")


def test_prepared_statements_outlive_a_rollback_and_a_lost_connection(transactional_db, game):
    ship = game.ship()
    game.advance(1, preview=True)
    game.refused("events/dismiss/")
    with pytest.raises(OperationalError), connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
    with pytest.raises(OperationalError):
        game.get()
    connection.close()
    game.advance(1)
    assert game.get(f"ships/{ship['id']}/")["name"] == "Wren"
