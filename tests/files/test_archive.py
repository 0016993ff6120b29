from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core import actions
from campaigns.core.models import Campaign
from campaigns.files import statistics
from campaigns.files.archive import layout, values
from tests.examples import EXAMPLES
from tests.files import story
from tests.files.sheets import Unpacked, download, imported, send_archive
from tests.table import PASSWORD, Referee, Table, game_tables, upload
from tests.trade.scenes import Trader

VERSION_1 = (Path(__file__).parent / "version-1.zip").read_bytes()


def told(outcome):
    return [
        (event["date"], event["text"], event["rolls"], [entry["amount"] for entry in event["entries"]])
        for event in outcome["events"]
    ]


def test_a_campaign_goes_on_elsewhere_exactly_as_it_would_have_here(referee, outsider):
    game = story.play(referee)
    link = game.link(ship=game.list("ships/")[0])
    data = download(game, "archive/")
    before = game_tables()
    copy = imported(outsider, data)

    assert set(before) < set(game_tables())
    assert {**copy.get(), "id": game.id} == game.get()
    original, again = Unpacked(data), Unpacked(download(copy, "archive/"))
    assert (again.manifest, again.tables) == (original.manifest, original.tables)
    assert "was imported" in copy.refused("undo/")
    assert "Phantom" in copy.page("history/")
    assert copy.list("links/") == []

    here, there = game.advance(200), copy.advance(200)
    assert any(event["rolls"] for event in here["events"])
    assert told(there) == told(here)
    copy.undo()

    inside = repr((original.manifest, original.tables))
    secrets = (link.split("/")[2], referee.token, referee.user.password, PASSWORD, "journalrow")
    assert [secret for secret in secrets if secret in inside] == []
    Table(referee, copy.id).refused("", 404, "get")


def test_every_apps_rows_survive_the_trip(referee):
    """One example from each app, with its action carried out."""
    latest = {name.partition(".")[0]: name for name in EXAMPLES}
    assert len(latest) > 5
    for name in latest.values():
        game = referee.campaign("merchant")
        target, data = EXAMPLES[name](game)
        actions.perform(actions.SERVICES[name], game.id, referee.user.pk, actions.Request(data, target))
        data = download(game, "archive/")
        assert Unpacked(download(imported(referee, data), "archive/")).tables == Unpacked(data).tables, name


def test_the_planner_is_told_of_a_large_import_before_it_is_audited(referee, monkeypatch):
    monkeypatch.setattr(statistics, "FEW_ROWS", 5)
    with CaptureQueriesContext(connection) as captured:
        imported(referee, VERSION_1)
    queries = [query["sql"] or "" for query in captured]
    assert queries.index("ANALYZE core_event") < next(
        n for n, sql in enumerate(queries) if "AS unexplained" in sql
    )


def test_every_column_can_be_carried():
    carried = {table.model for table in layout.tables()}
    assert len(carried) > 15
    for table in layout.tables():
        assert not table.model._meta.many_to_many
        for field in table.fields:
            numbered_by = layout.numbered_by(field)
            assert numbered_by in carried if numbered_by else values.check_for(field), field


def test_an_archive_of_version_1_opens(referee):
    game = imported(referee, VERSION_1)
    assert (game.get()["name"], game.get()["date"]) == ("Version one", "043-1105")
    assert game.get()["house_rules"] == {"fleet": {"jump_days": 8}}
    stored = Unpacked(VERSION_1).tables
    assert [account["balance"] for account in game.list("accounts/")] == [
        account["balance"] for account in stored["core.account"]
    ]
    assert len(game.list("events/")) == len(stored["core.event"])
    # It left on day 40, for a jump of eight days.
    game.advance(6)
    assert game.get(f"worlds/{game.list('ships/')[0]['world']}/")["name"] == "Brindle"


def test_tables_and_columns_added_since_an_archive_was_made_take_their_defaults(referee):
    old = Unpacked(VERSION_1)
    del old.tables["worlds.lane"]
    for world in old.tables["worlds.world"]:
        del world["edited"], world["zone"], world["notes"], world["gas_giant"]
    game = imported(referee, old.packed())
    assert {world["zone"] for world in game.list("worlds/")} == {"green"}
    assert game.list("lanes/") == []


def test_a_calendar_of_ones_own_travels(referee):
    own = {"weekdays": ["Up", "Down"], "months": [{"name": "Thaw", "days": 40}, {"name": "Frost", "days": 9}]}
    game = referee.campaign(own_calendar=own, start_date="0007-02-03")
    assert imported(referee, download(game, "archive/"), name="Copy").advance(7)["date"] == "0008-01-01"


def cell(table, column, value, row=0):
    return lambda archive: archive.tables[table][row].update({column: value})


def in_manifest(**changes):
    return lambda archive: archive.manifest.update(changes)


def in_calendar(**changes):
    return lambda archive: archive.tables["core.state"][0]["calendar"].update(changes)


def new_column(archive):
    for row in archive.tables["core.account"]:
        row["campaign"] = 1


FAULTS = [
    (in_manifest(version=2), "newer release"),
    (in_manifest(version="1"), "no version"),
    (in_manifest(format="other"), "not a campaign archive"),
    (in_manifest(migrations={"core": "9999_future"}), "newer release"),
    (in_manifest(campaign={"name": "No seed"}), "manifest"),
    (lambda archive: archive.manifest["campaign"].update(revision=1), "revision"),
    (lambda archive: archive.tables.update({"auth.user": [{"id": 1}]}), "newer release"),
    (new_column, "newer release"),
    (lambda archive: archive.tables["core.state"].clear(), "no calendar"),
    (lambda archive: archive.tables["core.account"].pop(), "balance"),
    (
        lambda archive: archive.tables["core.account"].append(archive.tables["core.account"][0]),
        "break the rule",
    ),
    (cell("core.account", "balance", 1), "its entries come to"),
    (cell("core.entry", "amount", -5), "entry_amount"),
    (cell("core.entry", "amount", "5"), "not a whole number"),
    (cell("core.entry", "amount", None), "amount is missing"),
    (cell("core.entry", "memo", "a\0b"), "not text"),
    (cell("core.entry", "event", 0), "not in the archive"),
    (cell("core.event", "id", 7), "does not have the id 1"),
    (cell("core.event", "rolls", [{"faces": 3}]), "rolls is wrong"),
    (cell("core.event", "ship", 2), "is not a ship"),
    (cell("core.action", "at", "yesterday"), "not a time"),
    (cell("core.action", "undone_events", [1]), "undone_events is wrong"),
    (cell("core.subject", "name", "n" * 101), "100 characters"),
    (cell("core.subject", "subject_kind", "character"), "half there"),
    (cell("core.state", "day", -1), "outside its calendar"),
    (cell("core.state", "subjects_made", 1), "count of ships"),
    (cell("core.state", "subsystems", {"finance": [[1]]}), "subsystems is wrong"),
    (cell("core.state", "house_rules", {"fleet": {"jump_days": 0}}), "jump_days"),
    (in_calendar(weekdays=[]), "calendar is wrong"),
    (in_calendar(start_year="1105"), "calendar is wrong"),
    (cell("fleet.ship", "bookkeeping", "by magic"), "choices"),
    (cell("fleet.ship", "jump", 10**6), "jump is wrong"),
    (cell("fleet.ship", "hyperdrive", "NaN"), "decimal"),
    (cell("fleet.character", "skills", {"Pilot": "high"}), "skills is wrong"),
    (cell("fleet.crewpost", "ship", 2), "break the rule"),
    (cell("worlds.world", "hex", "zz"), "hex is wrong"),
    (cell("worlds.world", "uwp", "nonsense"), "uwp is wrong"),
    (cell("worlds.sector", "subsectors", {"A": "a\0b"}), "cannot be stored"),
]


def test_a_damaged_or_newer_archive_is_refused_whole(game, referee):
    before = game_tables()
    for spoil, cause in FAULTS:
        archive = Unpacked(VERSION_1)
        spoil(archive)
        response = send_archive(referee, archive.packed())
        assert response.status_code == 400, cause
        assert cause in response.json()["detail"]
    assert (game_tables(), Campaign.objects.count()) == (before, 1)


def test_damage_inside_a_subsystems_json_is_refused(referee):
    game = referee.campaign("merchant")
    trader = Trader(game)
    cargo = trader.buy_first()
    trader.travel()
    trader.do("offer", cargo=cargo)
    trader.search("Haven", None)
    data = download(game, "archive/")
    good = Unpacked(data).tables["trade.purchase"][0]["goods"]
    for table, column, value in [
        ("trade.market", "found", {"high": 1}),
        ("trade.market", "faces", {"a roll": ["six"]}),
        ("trade.market", "throws", {"high": {"dice": "2d6"}}),
        ("trade.lot", "throw", []),
        ("trade.offer", "throw", "high"),
        ("trade.purchase", "goods", {**good, "value": 0}),
        ("trade.purchase", "goods", {**good, "resale": "dear"}),
        ("trade.purchase", "goods", {**good, "colour": "red"}),
    ]:
        archive = Unpacked(data)
        cell(table, column, value)(archive)
        assert f"of {table}, {column} is wrong" in send_archive(referee, archive.packed()).json()["detail"]
    assert imported(referee, data).get("ships/")["results"]


def test_a_file_that_is_torn_or_is_no_archive_is_refused(referee):
    whole = Unpacked(VERSION_1)
    middle = len(VERSION_1) // 3
    for data, cause in [
        (b"Date,Amount\n", "not a campaign archive"),
        (VERSION_1[:-100], "cut short"),
        (VERSION_1[:middle] + bytes(200) + VERSION_1[middle + 200 :], "damaged"),
        (whole.packed(extra={"../elsewhere": "x"}), "not in its manifest"),
        (whole.packed(listed={"core.event": {"rows": 9_000_000}}), "rows that the manifest lists"),
        (whole.packed(listed={"core.event": {"rows": 10**8}}), "at most 10,000,000 rows"),
    ]:
        assert cause in send_archive(referee, data).json()["detail"]
    assert not Campaign.objects.exists()


def test_the_limit_on_its_size_holds_both_ways(game, referee, monkeypatch):
    monkeypatch.setattr(layout, "LARGEST_UNPACKED", 100)
    assert "unpacked" in send_archive(referee, VERSION_1).json()["detail"]
    assert "starpurser backup" in game.refused("archive/", method="get")


def test_an_archive_cannot_name_another_campaigns_rows(game, outsider):
    with connection.cursor() as cursor:
        cursor.execute("SELECT setval('core_subject_id_seq', nextval('core_subject_id_seq') + 10)")
    theirs = game.ship(opening_cash=5)
    archive = Unpacked(VERSION_1)
    archive.tables["core.entry"][0]["from_account"] = theirs["account"]
    assert "not in the archive" in send_archive(outsider, archive.packed()).json()["detail"]
    assert len(game.entries(theirs)) == 1


def test_archives_need_a_token_that_can_write(game):
    reader = Referee("referee", read_only=True)
    Table(reader, game.id).refused("archive/", 403, "get")
    assert send_archive(reader, VERSION_1).status_code == 403
    assert send_archive(Referee("referee", campaign_id=game.id), VERSION_1).status_code == 403


def test_a_preview_keeps_nothing_and_a_repeat_imports_once(referee):
    preview = send_archive(referee, VERSION_1, preview=True)
    assert (preview.status_code, preview.json()["id"], preview.json()["date"]) == (200, None, "043-1105")
    assert not Campaign.objects.exists()
    first, second = (send_archive(referee, VERSION_1, {"Idempotency-Key": "k"}).json() for _ in range(2))
    assert (first, Campaign.objects.count()) == (second, 1)


@pytest.mark.parametrize("posted", [{}, {"file": "not an archive"}])
def test_the_page_says_why_it_imported_nothing(game, posted):
    response = game.browser().post("/import/", {name: upload(text) for name, text in posted.items()})
    assert response.status_code == 422
    assert 'role="alert"' in response.content.decode()
