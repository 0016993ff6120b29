import pytest
from beancount import loader
from beancount.core.data import Transaction

from campaigns.ledger import selectors
from tests.files.sheets import csv_rows, download, opened
from tests.table import upload

AWKWARD = ["=1+1", "+1|2", "-2+3", "@SUM(A1)", "#N/A", 'She said "no", \\ twice; então', "Total"]


def export(game, subject, kind, **span):
    return download(game, f"accounts/{subject['account']}/export/", **{"as": kind}, **span)


@pytest.fixture
def ship(game):
    """It ends with 1,000 − 7 × 10 − 200 + 50."""
    ship, ada = game.ship(name='=Wren "1"', opening_cash=1000), game.character("=Ада")
    for memo in AWKWARD:
        game.post("entries/", from_account=ship["id"], amount=10, memo=memo, category="=fees")
    game.house_rules(finance={"roi_rate": 0})
    game.advance(35)
    game.post(
        "entries/", from_account=ship["id"], to_account=ada["id"], amount=200, memo="Bribe", secret=True
    )
    game.post("entries/", to_account=ship["id"], amount=50, memo="Tip", category="loot")
    return ship


def test_a_csv_has_every_entry_oldest_first_and_no_formula(game, ship, monkeypatch):
    monkeypatch.setattr(selectors, "CHUNK", 3)
    response = game.call("get", f"accounts/{ship['account']}/export/", headers={"Accept": "text/csv"})
    assert response.streaming
    assert response["Content-Disposition"] == 'attachment; filename="wren-1-ledger.csv"'
    headings, *rows = csv_rows(response.getvalue())
    assert headings[:5] == ["Date", "Description", "Category", "Amount", "Balance"]
    assert [int(row[4]) for row in rows] == [*range(1000, 920, -10), 730, 780]
    assert [text for row in rows for text in (*row[1:3], row[5]) if text.startswith(tuple("=+-@"))] == []


def test_a_workbook_has_real_numbers_plain_text_and_a_statement(game, ship):
    book = opened(export(game, ship, "xlsx"))
    rows = list(book["Ledger"].iter_rows(min_row=3, max_row=9))
    assert [(row[1].value, row[1].data_type, row[3].value) for row in rows] == [
        (memo, "s", -10) for memo in AWKWARD
    ]
    assert [row[1:] for row in book["Statement"].iter_rows(min_row=2, values_only=True)] == [
        ("=fees", 0, 70, -70, None),
        ("opening", 1000, 0, 1000, None),
        ("Total", 1000, 70, 930, 930),
        ("loot", 50, 0, 50, None),
        ("other", 0, 200, -200, None),
        ("Total", 50, 200, -150, 780),
    ]
    assert [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"] == []


def test_a_memo_that_looks_like_a_workbooks_own_markup_stays_text(game):
    ship, memo = game.ship(), "<r><t>Tea & <b>cake</t></r>"
    game.post("entries/", to_account=ship["account"], amount=5, memo=memo)
    assert opened(export(game, ship, "xlsx"))["Ledger"]["B2"].value == memo


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_what_is_exported_imports_again_with_its_secrets_kept(game, ship, kind):
    def books(subject):
        names = ("date", "memo", "category", "amount", "balance")
        return [[entry[name] for name in names] for entry in game.entries(subject)]

    copy = game.ship(name="Copy")
    game.post(f"accounts/{copy['account']}/import/", file=upload(export(game, ship, kind)))
    assert books(copy) == books(ship)
    assert "Bribe" not in game.players_see(game.link(ship=copy))


def test_a_ledger_goes_out_and_in_again_in_parts(game, ship):
    copy = game.ship(name="Copy")
    for span, cash in [({"until": "030-1105"}, 930), ({"since": "031-1105"}, 780)]:
        game.post(f"accounts/{copy['account']}/import/", file=upload(export(game, ship, "csv", **span)))
        assert game.cash(copy) == cash
    later = checked(export(game, ship, "beancount", since="031-1105"))
    assert [entry.postings[0].units.number for entry in later] == [930, -200, 50]


def checked(data):
    entries, errors, _ = loader.load_string(data.decode())
    assert errors == []
    return [entry for entry in entries if isinstance(entry, Transaction)]


def test_beancount_accepts_the_ledger_with_the_same_balance(game, ship):
    transactions = checked(export(game, ship, "beancount"))
    assert sum(entry.postings[0].units.number for entry in transactions) == 780
    assert [entry.narration for entry in transactions[1:8]] == AWKWARD
    assert (str(transactions[-1].date), transactions[-1].meta["game-date"]) == ("1105-02-05", "036-1105")
    assert checked(export(game, game.character("..."), "beancount")) == []


@pytest.mark.parametrize(
    ("calendar", "start"),
    [
        ("four_week", "0001-01-01"),
        ("standard", "0000-12-20"),
        ("imperial_13", "360-9999"),
        ("imperial", "059-40000"),
    ],
)
def test_beancount_accepts_every_calendar(referee, calendar, start):
    game = referee.campaign(calendar=calendar, start_date=start)
    ada = game.character(opening_cash=5)
    game.advance(58)
    game.post("entries/", from_account=ada["id"], amount=9, memo="Two\nlines\x07")
    first, second = checked(export(game, ada, "beancount"))
    assert first.date < second.date
    assert opened(export(game, ada, "xlsx"))["Ledger"]["B3"].value == "Two\nlines"


def test_an_unknown_kind_or_account_is_refused(game, outsider):
    game.refused(f"accounts/{game.ship()['account']}/export/", 400, "get", **{"as": "pdf"})
    theirs = outsider.campaign().ship()["account"]
    game.refused(f"accounts/{theirs}/export/", 404, "get")
    assert game.browser().get(f"{game.here}files/ledger/{theirs}/").status_code == 404
