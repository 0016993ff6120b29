"""Buying a ship, and selling it to a dealer or through a broker."""

from typing import Any

from campaigns.core.actions import action
from campaigns.core.hooks import OPEN_BUSINESS
from campaigns.core.models import Subject
from campaigns.core.money import percent_of
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.fleet.hooks import Section
from campaigns.fleet.models import Ship
from campaigns.fleet.services.ships import withdraw
from campaigns.fleet.stowage import require_in_service
from economy.finance.rules.house import FinanceRules
from economy.finance.rules.mortgage import brokers_fee
from economy.finance.selectors import ships
from economy.finance.serializers.mortgages import MortgageTerms, PurchaseOrder, PurchaseTerms, SaleOrder
from economy.finance.services.books import own_books
from economy.finance.services.mortgages import MORTGAGE, add_mortgage, pay_for

SALE = "ship sale"


def new_ship_sections(game: object) -> list[Section]:
    return [
        Section("mortgage", "It has a mortgage", MortgageTerms, add_mortgage, usual=True),
        Section(
            "purchase",
            "Pay for it today",
            PurchaseTerms,
            buy_ship,
            help="The buyer pays what the mortgage does not cover.",
        ),
    ]


@action("Enter the purchase", PurchaseOrder, on=Ship)
def buy_ship(
    turn: Turn,
    ship: Ship,
    *,
    price: int | None = None,
    payer: Subject | None = None,
    mortgage: dict[str, Any] | None = None,
) -> None:
    """The buyer pays what the mortgage does not cover. One with no payments made is a new loan, on the price
    paid; any other is the seller's, taken over at its balance."""
    require_in_service(ship)
    books = own_books(turn, ship)
    if books.price_paid is not None:
        raise Refusal(f"{ship} has already been bought, for {turn.money(books.price_paid)}.")
    if mortgage is not None:
        add_mortgage(turn, ship=ship, **mortgage)
    price = books.price_paid = ships.value(turn, ship, turn.day) if price is None else price
    text, covered = f"{ship} was bought for {turn.money(price)}", 0
    if (loan := ships.mortgage(turn, ship)) and loan.payments_made:
        covered = ships.debt(turn, loan).to_clear
        text += f", of which {turn.money(covered)} was the seller's mortgage"
    elif loan:
        loan.price = price if loan.price is None and price != ship.price else loan.price
        covered = ships.schedule(turn, loan).financed
        text += f", of which {turn.money(covered)} was borrowed"
    if covered > price:
        raise Refusal(
            f"The mortgage covers {turn.money(covered)}, which is more than the price.", field="price"
        )
    turn.summary = f"{text}."
    pay_for(turn, ship, payer or ship, price - covered, turn.summary)


@action("Sell the ship", SaleOrder, on=Ship)
def sell_ship(turn: Turn, ship: Ship, *, via: str) -> None:
    """The sale clears the mortgage and retires the ship, whose cash can still be paid out."""
    require_in_service(ship)
    house, books = turn.rules(FinanceRules), own_books(turn, ship)
    if via == "dealer":
        if business := OPEN_BUSINESS.all(turn, ship):
            raise Refusal(f"{ship} cannot be sold while there is {listed(business)}.")
        roll = turn.roll("finance.dealer", ship, "2d6", "The dealer's offer")
        value, percent = ships.value(turn, ship, turn.day), house.dealer_percent + roll.total
        roll.outcome = f"{percent.normalize():f}% of {turn.money(value)}"
        _complete(turn, ship, percent_of(value, percent), by_broker=False)
    elif books.sale_day is not None:
        raise Refusal(f"A broker already has {ship}, and will sell it on {turn.date(books.sale_day)}.")
    else:
        roll = turn.roll("finance.broker", ship, "2d6", "The broker's search")
        months = roll.total - house.broker_months_less
        roll.outcome, books.sale_day = counted(months, "month"), turn.calendar.months_later(turn.day, months)
        text = f"{ship} is with a broker, who will have a buyer on {turn.date(books.sale_day)}."
        turn.record("finance.for_sale", ship, text)


@action("Call off the sale", on=Ship)
def call_off_sale(turn: Turn, ship: Ship) -> None:
    require_in_service(ship)
    if ships.books(turn, ship).sale_day is None:
        raise Refusal(f"{ship} is not with a broker.")
    own_books(turn, ship).sale_day = None
    turn.record("finance.sale_called_off", ship, f"{ship} is no longer for sale.")


def _complete(turn: Turn, ship: Ship, price: int, *, by_broker: bool) -> None:
    mortgage = ships.mortgage(turn, ship)
    owed = ships.debt(turn, mortgage).to_clear if mortgage else 0
    text = f"{ship} was sold {'through a broker' if by_broker else 'to a dealer'} for {turn.money(price)}."
    event = turn.record("finance.sold", ship, text, needs_referee=by_broker)
    turn.post(event, price, SALE, f"Sale of {ship}", target=ship)
    turn.post(event, owed, MORTGAGE, "Mortgage paid off", source=ship)
    if by_broker:
        turn.post(
            event, brokers_fee(price, owed, turn.rules(FinanceRules)), SALE, "Broker's fee", source=ship
        )
    # The mortgage is closed last, or the final days' roll would get the bonus of a ship that has none.
    withdraw(turn, ship, last_day=turn.day - 1)
    own_books(turn, ship).sale_day = turn.day
    if mortgage:
        turn.change(mortgage, paid_off=True, payments_missed=0)


def next_sale(turn: Turn) -> int | None:
    return min((day for day, _ in ships.with_brokers(turn)), default=None)


def sell_those_due(turn: Turn) -> None:
    for day, ship in sorted(ships.with_brokers(turn), key=lambda sale: sale[1].number):
        if day <= turn.day:
            _complete(turn, ship, ships.value(turn, ship, turn.day), by_broker=True)
