"""No page, endpoint or action makes more queries because its campaign has grown."""

import pytest
from django.db import connection

from tests import scenes
from tests.history import History, Size
from tests.tour import Tour

SIZES = (Size(sectors=1, ships=2, years=1, entries=300), Size(sectors=2, ships=12, years=2, entries=1500))
# A row's keys are followed only if the dice made such a row. A query for each ship would add ten.
LUCK = 5
MOST_FOR_A_READ, MOST_FOR_AN_ACTION = 55, 65
# A departure and an advance in one.
OWN_CEILINGS = {"trade.make_trip": 80}


def queries(work, *arguments):
    made = []
    with connection.execute_wrapper(lambda execute, sql, *rest: made.append(sql) or execute(sql, *rest)):
        work(*arguments)
    return len(made)


def of_reads(played):
    browser = played.game.browser()

    def read(address):
        client = played.game.referee.api if address.startswith("/api/") else browser
        assert client.get(address).status_code == 200, address

    return {one.name: queries(read, one.address) for one in Tour(played).reads() if "schema" not in one.name}


def of_actions(played):
    counts = {}
    for name in scenes.names():
        with scenes.scene(played.game, name) as scene:
            if scene.endpoint:
                counts[name] = queries(scene.by_api)
    return counts


# In one transaction, every preview would check all the foreign keys since the start.
@pytest.mark.django_db(transaction=True)
def test_query_counts_stay_level(referee):
    campaigns = [History(referee.campaign("merchant"), size, seed=1).play() for size in SIZES]
    for count, most in ((of_reads, MOST_FOR_A_READ), (of_actions, MOST_FOR_AN_ACTION)):
        few, many = map(count, campaigns)
        assert len(many) > 100
        assert {
            name: (few[name], made)
            for name, made in many.items()
            if made > min(OWN_CEILINGS.get(name, most), few[name] + LUCK)
        } == {}
