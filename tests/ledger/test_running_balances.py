"""Every way to cut a ledger, against a plain sum."""

from itertools import accumulate
from random import Random

import pytest

from campaigns.core.models import Subject
from campaigns.core.paging import LAST_PAGE
from campaigns.ledger import selectors, statements

MEMOS = ("50% off", "a_b", "axb", "back\\slash", "it's", '"{$account}"', "%s", "Ünïcode")
SEARCHES = ("%", "_", "\\", "'", '"{$', "%s", "A_B", "b")
CATEGORIES = ("fuel", "loot", "it's {odd}")


@pytest.fixture
def ledger(game):
    """The game, an account and its entries with their balances, newest first. Few days hold them all."""
    random = Random(1)
    game.patch("", subsystems=[])
    ship, ada = game.ship()["account"], game.character()["account"]
    game.advance(800)
    stored = game.as_stored()
    posted = []
    for _ in range(30):
        day, sides = random.choice([-400, -1, 0, 1, 364, 365, 400, 800]), random.sample([ship, ada, None], 2)
        entry = game.post(
            "entries/",
            **dict(zip(("from_account", "to_account"), sides, strict=True)),
            amount=random.randint(1, 999),
            memo=random.choice(MEMOS),
            category=random.choice(CATEGORIES),
            date=stored.date(day),
        )
        if ship in sides:
            posted.append({**entry, "day": day, "change": entry["amount"] * (1 if sides[1] == ship else -1)})
    posted.sort(key=lambda entry: (entry["day"], entry["id"]))
    for entry, balance in zip(posted, accumulate(entry["change"] for entry in posted), strict=True):
        entry["balance"] = balance
    return stored, stored.get(Subject, ship), posted[::-1]


def test_any_page_of_any_filter_has_the_true_balances(ledger):
    game, account, entries = ledger
    random = Random(2)
    for search in (*SEARCHES, *[None] * 6):
        limit, category = random.choice([1, 2, 5]), random.choice([None, None, None, *CATEGORIES])
        since, until = random.choice([None, None, 0, 365]), random.choice([None, None, 364, 400])
        expected = [
            (entry["id"], entry["balance"])
            for entry in entries
            if (search or "").lower() in entry["memo"].lower()
            and category in (None, entry["category"])
            and (since is None or since <= entry["day"])
            and (until is None or entry["day"] <= until)
        ]
        wanted = {"search": search, "category": category, "since": since, "until": until, "limit": limit}
        assert walk(game, account, None, wanted) == expected
        assert walk(game, account, LAST_PAGE, wanted) == expected
        assert balances(selectors.entries(game, account=account, skip=3, **wanted)) == expected[3 : 3 + limit]


def walk(game, account, cursor, wanted):
    backwards, found = cursor == LAST_PAGE, []
    while True:
        page = selectors.entries(game, account=account, cursor=cursor, **wanted)
        found = balances(page) + found if backwards else found + balances(page)
        if not (cursor := page.previous if backwards else page.next):
            return found


def balances(page):
    return [(row.pk, row.balance) for row in page.rows]


def test_every_years_statement_agrees_with_the_entries(ledger):
    game, account, entries = ledger

    def cash_on(day):
        return sum(entry["change"] for entry in entries if entry["day"] <= day)

    for year in (0, *range(1102, 1108)):
        shown = statements.statement(game, account, year=year)
        days = game.calendar.year(game.calendar.join(year, 0))
        assert (shown.opening, shown.closing) == (cash_on(days.first - 1), cash_on(days.last))
        assert sum(month.net for month in shown.months) == shown.closing - shown.opening
        assert all(month.closing == cash_on(month.last_day) for month in shown.months)
