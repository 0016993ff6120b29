from datetime import datetime

import pytest

from tests.files.sheets import csv_rows, download, workbook
from tests.table import upload

CLEAN = """Date,Description,Amount,Balance
243-1102,Grandmère's legacy,"250,000","250,000"
250-1102,Fuel,"-1,500","248,500"
250-1102,Berthing,-100,"248,400"
"""
MEANT = [
    ("243-1102", "Grandmère's legacy", 250_000),
    ("250-1102", "Fuel", 248_500),
    ("250-1102", "Berthing", 248_400),
]
SPELLINGS = {
    "clean": CLEAN,
    "a row of units": CLEAN.replace("Balance\n", "Balance\n,-,Cr,(Cr)\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "semicolons and decimal commas": """sep=;
DATE;DESCRIPTION;AMOUNT (Cr);BALANCE
243/1102;Grandmère's legacy;250.000,00;250.000
250/1102;Fuel;-1.500;248.500
250/1102;Berthing;-100,00;248.400
""",
    "debits and credits, a title, gaps and a total": """The books of the Wren

\tDate\tItem\tDebit\tCredit
\t243-1102\tGrandmère's legacy\t-\tCr250,000

\t250-1102\tFuel\t(1,500)
\t\tBerthing\tCr 100
\tTotal\t\t1,600\t250,000
""",
    "newest first": """Date|Memo|Amount
1102-250|Berthing|100-
1102-250|Fuel|−1.5k
1102-243|Grandmère's legacy|MCr0.25
""",
    "totals with a date or no word, and Excel's exponents": """Date,Description,Amount
243-1102,Grandmère's legacy,2.5E+05
250-1102,Fuel,-1500
250-1102,Berthing,-100
250-1102,TOTAL,248400
,,248400
""",
    "a column for the direction": """Day,Year,What,Type,Amount (kCr)
243,1102,Grandmère's legacy,Income,250
250,1102,Fuel,Expense,1.5
250,1102,Berthing,expense,0.1
""",
    "a workbook": workbook(
        Crew=[["Name"], ["Ada"]],
        Books=[
            ["Our money"],
            [None, "date", "details", "in", "out"],
            [None, "243-1102", "Grandmère's legacy", 250_000.0],
            [None, "250-1102", "Fuel", None, 1499.9999999999998],
            [None, "250-1102", "Berthing", None, "100"],
        ],
    ),
}


def load(game, subject, sheet, /, **fields):
    return game.post(f"accounts/{subject['account']}/import/", file=upload(sheet), **fields)["result"]


def refusal(game, subject, sheet, **fields):
    return game.refused(f"accounts/{subject['account']}/import/", 400, file=upload(sheet), **fields)


def books(game, subject):
    return [(entry["date"], entry["memo"], entry["balance"]) for entry in game.entries(subject)][::-1]


def test_ordinary_variations_read_as_the_clean_file_does(game):
    for name, sheet in SPELLINGS.items():
        account = game.character(name)
        assert load(game, account, sheet)["imported"] == 3, name
        assert books(game, account) == MEANT, name


def test_a_preview_tells_what_it_would_do_and_one_undo_takes_the_import_back(game):
    ship = game.ship()
    shown = load(game, ship, CLEAN, preview=True)
    assert (shown["since"], shown["money_in"], shown["money_out"]) == ("243-1102", 250_000, 1600)
    assert game.entries(ship) == []
    assert load(game, ship, CLEAN) == shown
    assert "already had 3 of these" in load(game, ship, CLEAN, preview=True)["notes"][0]
    game.undo()
    assert game.entries(ship) == []


def test_the_opening_cash_is_replaced_only_on_request_and_only_once(game):
    ship = game.ship(opening_cash=248_400)
    kept = load(game, ship, CLEAN, preview=True)
    assert kept["balance"] == 2 * 248_400
    assert "opening cash of Cr248,400 stays" in kept["notes"][0]
    assert load(game, ship, CLEAN, replace_opening=True)["opening_replaced"] == 248_400
    assert game.cash(ship) == 248_400
    load(game, ship, "Date,Amount\n001-1105,100", replace_opening=True)
    assert game.cash(ship) == 248_500


def test_a_starting_balance_is_posted_only_where_the_account_lacks_it(game):
    sheet = "Date,Description,Amount,Balance\n,Starting funds,,900\n001-1105,Fuel,-100,800\n"
    empty, funded, other = (game.character(str(cash), opening_cash=cash) for cash in (0, 900, 50))
    assert [load(game, account, sheet)["balance"] for account in (empty, funded)] == [800, 800]
    said = refusal(game, other, sheet)
    assert "starts from Cr900, but the account from Cr50" in said
    assert said.endswith("figure, tick “Replace the opening cash”.")
    unstated = sheet.replace(",Starting funds,,900\n", "")
    assert "a first row with just that balance and tick" in refusal(game, other, unstated)
    assert "earlier part" in refusal(game, empty, sheet)
    assert load(game, other, sheet, replace_opening=True)["balance"] == 800


def test_a_ledger_too_large_to_upload_is_told_how_to_get_in(game):
    path = f"accounts/{game.ship()['account']}/import/"
    said = game.refused(path, 413, file=upload(b"x" * (5 * 2**20 + 1)))
    assert "at most 5 MB. Split the ledger by date" in said


def test_a_wrong_balance_is_one_problem_and_can_be_overlooked(game):
    ship = game.ship()
    for slipped in (CLEAN.replace("248,500", "248,600"), CLEAN.replace('"248,', '"249,')):
        said = refusal(game, ship, slipped)
        assert said.count("Row") == 1
        assert "Row 3, column D (Balance)" in said
        assert "come to Cr248,500" in said
    assert load(game, ship, slipped, check_balance=False)["balance"] == 248_400


def test_places_join_the_description_and_old_overdrafts_stay_out_of_the_inbox(game):
    ship = game.ship()
    load(
        game,
        ship,
        "Date,Location,Description,Category,Amount\n001-1104,Haven,Fuel,Port Fees,-5\n002-1104,,Tip,,9",
    )
    assert [(entry["memo"], entry["category"]) for entry in game.entries(ship)] == [
        ("Tip", "other"),
        ("Fuel (Haven)", "port fees"),
    ]
    assert game.list("events/", inbox=True) == []


def test_what_is_doubtful_or_wrong_is_refused_by_row_and_column(game):
    ship = game.ship()
    for sheet, cause in [
        ("Date,Amount\n001-1105,5\n\n400-1104,5", "Row 4, column A (Date): “400-1104” is not a date"),
        ("Date,Amount\n002-1105,5", "after today"),
        ("Date,Amount\n001-1105,lots", "Row 2, column B (Amount)"),
        ("Date,Amount\n001-1105,1.500", "two ways"),
        ("Date,Amount\n001-1105,12.5", "whole number"),
        ("Date,Amount\n001-1105,1,500", "more cells than headings"),
        ("Date,Amount\n001-1105,2000000000000000", "at most"),
        ("Date,Debit\n001-1105,5\n001-1105,-3", "could be a refund"),
        ('Date,Memo,Amount\n001-1105,"Fuel,5\n001-1105,Air,5', "Row 2: a cell does not end"),
        ("Date,Amount,Amount\n001-1105,5,6", "Two columns"),
        ("Name,Hex\nHaven,0505", "It needs Date"),
        ("Date,Amount\n", "nothing to import"),
        ("Date,Amount\n" + "x,1\n" * 500, "Reading stopped"),
        (b"PK\x03\x04 torn", "not a CSV or xlsx"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "not a CSV or xlsx"),
    ]:
        assert cause in refusal(game, ship, sheet)
    assert game.entries(ship) == []


def test_a_workbook_of_several_ledgers_needs_the_sheet_named(game):
    ship = game.ship()
    book = workbook(Wren=[["Date", "Amount"], ["001-1105", 5]], Tern=[["Date", "Amount"], ["001-1105", 7]])
    assert "Wren and Tern" in refusal(game, ship, book)
    assert load(game, ship, book, sheet="tern")["balance"] == 7


def test_the_column_settles_whether_the_day_or_the_month_comes_first(referee):
    game = referee.campaign("lightspeed", start_date="2301-01-01")
    account = game.character()

    def first_date(sheet, **fields):
        return load(game, account, sheet, preview=True, **fields)["since"]

    doubtful = "Date,Amount\n01/02/2300,5\n"
    assert "could be two dates" in refusal(game, account, doubtful)
    assert "which figure is the year" in refusal(game, account, "Date,Amount\n01/02/03,5")
    assert first_date(doubtful, date_order="month_first") == "2300-01-02"
    assert first_date(doubtful + "13/02/2300 00:00,5") == "2300-02-01"
    assert first_date(doubtful + "02/13/2300,5") == "2300-01-02"
    assert first_date("Date,Amount\n3rd March 2300,5") == "2300-03-03"
    assert first_date(workbook(Books=[["Date", "Amount"], [datetime(2300, 4, 5), 5]])) == "2300-04-05"


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_blank_template_names_columns_that_are_all_read(game, kind):
    ship = game.ship()
    blank = download(game, f"accounts/{ship['account']}/export/", blank=True, **{"as": kind})
    assert "nothing to import" in refusal(game, ship, blank)
    (headings,) = csv_rows(download(game, f"accounts/{ship['account']}/export/", blank=True))
    assert load(game, ship, ",".join(headings) + "\n001-1105,Tip,Haven,loot,5,5")["notes"] == []
