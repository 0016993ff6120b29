import pytest

from campaigns.core.models import Receipt
from tests.table import Referee, Table, game_tables, upload


def test_limited_tokens_get_no_links_and_make_no_campaigns(game):
    reader = Table(Referee("referee", read_only=True), game.id)
    assert reader.list("ships/") == []
    reader.refused("links/", 403, "get")
    limited = Referee("referee", campaign_id=game.id)
    assert limited.api.post("/api/v1/campaigns/", {"name": "More", "preset": "classic"}).status_code == 403


def test_a_links_secret_is_not_kept_under_an_idempotency_key(game):
    ship = game.ship()
    first, second = (game.post("links/", ship=ship["id"], headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert first == second
    assert first["url"].split("/")[-2] not in Receipt.objects.get().answer


def test_a_page_takes_no_post_from_another_site(game):
    browser = game.browser()
    browser.handler.enforce_csrf_checks = True
    assert browser.post(f"{game.here}do/core.advance/?days=1").status_code == 403


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "not JSON"),
        ("[1]", 400, "JSON object"),
        ('{"a":' * 21 + "1" + "}" * 21, 400, "20 levels"),
        ('{"a": "' + "x" * 2**20 + '"}', 413, "1 MB"),
    ],
    ids=["broken", "list", "deep", "large"],
)
def test_a_bad_body_gets_a_problem_document(game, body, status, cause):
    response = game.referee.api.post(
        f"/api/v1/campaigns/{game.id}/advance/", body, content_type="application/json"
    )
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    assert cause in response.json()["detail"]


def test_an_upload_is_at_most_5_mb(game):
    for path in ("sectors/", f"accounts/{game.ship()['account']}/import/"):
        assert "5 MB" in game.refused(path, 413, file=upload(b"x" * (5 * 2**20 + 1)))


def test_a_page_of_a_list_is_at_most_500_rows(game):
    assert "500" in game.refused("events/", 400, "get", limit=501)


def test_deleting_a_campaign_leaves_nothing_of_it_and_all_of_the_others(game, referee):
    game.free_trader(opening_cash=5)
    before = game_tables()
    doomed = referee.campaign("merchant")
    doomed.hand(doomed.free_trader(world=doomed.sector()["Haven"], opening_cash=5), "pilot")
    doomed.advance(100)
    doomed.delete("")
    assert game_tables() == before


def test_a_campaign_whose_id_fits_no_column_is_not_found(game):
    too_large = Table(game.referee, 2**63)
    too_large.refused("", 404, "get")
    assert game.browser().get(too_large.here).status_code == 404
