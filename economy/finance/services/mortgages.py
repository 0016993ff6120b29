"""Taking out a mortgage, paying it, and paying it off."""

from typing import Any

from campaigns.core.actions import action
from campaigns.core.calendars import Period
from campaigns.core.models import Subject
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet.models import Ship
from campaigns.fleet.stowage import require_in_service
from economy.finance import words
from economy.finance.models import Mortgage
from economy.finance.rules.mortgage import Debt
from economy.finance.selectors import periods, ships
from economy.finance.serializers.mortgages import (
    MortgageEdit,
    MortgageOrder,
    MortgageSerializer,
    PayoffOrder,
)
from economy.finance.services.books import own_books

MORTGAGE = "mortgage"
PURCHASE = "ship purchase"


@action("Take out a mortgage", MortgageOrder, returns=MortgageSerializer)
def add_mortgage(turn: Turn, *, ship: Ship, pay_down: bool = False, **terms: Any) -> Mortgage:
    """It enters a debt on the ship, and puts no cash in its account."""
    require_in_service(ship)
    if ships.mortgage(turn, ship):
        raise Refusal(f"{ship} already has a mortgage.", field="ship")
    turn.remove(*turn.rows(Mortgage, ship=ship))
    mortgage = turn.add(Mortgage(ship=ship, **terms))
    _check_count(turn, mortgage)
    if pay_down:
        price = ship.price if mortgage.price is None else mortgage.price
        own_books(turn, ship).price_paid = price
        down = price - ships.schedule(turn, mortgage).financed
        pay_for(turn, ship, ship, down, f"{ship} paid {turn.money(down)} down on its mortgage.")
    turn.summary = f"Mortgaged {ship}"
    return mortgage


@action("Change the mortgage", MortgageEdit, on=Mortgage, edits=True, returns=MortgageSerializer)
def edit_mortgage(turn: Turn, mortgage: Mortgage, **values: Any) -> Mortgage:
    """A withheld payment falls into arrears, and the count of payments stands still. No money moves now."""
    _open_debt(turn, mortgage)
    _check_count(turn, turn.change(mortgage, **values))
    turn.summary = f"Changed {mortgage}"
    if values.keys() == {"withheld"}:
        turn.summary = (
            f"{mortgage.ship} {'withholds' if mortgage.withheld else 'resumes'} its mortgage payments"
        )
    return mortgage


def _check_count(turn: Turn, mortgage: Mortgage) -> None:
    debt = ships.debt(turn, mortgage)
    if debt.made > debt.schedule.count:
        raise Refusal(f"This mortgage ends with payment {debt.schedule.count:,}.", field="payments_made")
    turn.change(mortgage, paid_off=not debt.left, payments_missed=min(debt.missed, debt.left))


@action("Strike the mortgage", on=Mortgage)
def strike_mortgage(turn: Turn, mortgage: Mortgage) -> None:
    """For one that was forgiven, or entered by mistake: the debt and its arrears vanish, and no money moves."""
    turn.remove(mortgage)
    turn.summary = f"Struck {mortgage}"


@action("Pay off", PayoffOrder, on=Mortgage, returns=MortgageSerializer)
def pay_off(turn: Turn, mortgage: Mortgage, *, amount: int | None = None) -> Mortgage:
    """From the ship's account. After a part of the balance, the payment stays and the term shortens."""
    ship, debt = mortgage.ship, _open_debt(turn, mortgage)
    if debt.missed:
        raise Refusal(f"{ship} is {turn.money(debt.arrears)} in arrears: pay those first.")
    amount = debt.balance if amount is None else amount
    if amount > debt.balance:
        raise Refusal(f"The balance is only {turn.money(debt.balance)}.", field="amount")
    turn.afford(ship, amount, "the payoff")
    if amount == debt.balance:
        mortgage.paid_off = True
        text = f"{ship} paid off its mortgage with {turn.money(amount)}."
        turn.post(
            turn.record("finance.paid_off", ship, text), amount, MORTGAGE, "Mortgage paid off", source=ship
        )
        return mortgage
    after = debt.reduced_by(amount)
    text = (
        f"{ship} paid {turn.money(amount)} off its mortgage, which leaves {counted(after.left, 'payment')}."
    )
    turn.post(
        turn.record("finance.payoff", ship, text), amount, MORTGAGE, "Mortgage, part payoff", source=ship
    )
    _progress(turn, mortgage, after)
    return mortgage


@action("Pay the arrears", on=Mortgage, returns=MortgageSerializer)
def pay_arrears(turn: Turn, mortgage: Mortgage) -> Mortgage:
    """Every missed payment is made from the ship's account, and payments resume."""
    ship, debt = mortgage.ship, _open_debt(turn, mortgage)
    if not debt.missed:
        raise Refusal(f"{ship} has missed no payment.")
    turn.afford(ship, debt.arrears, "the arrears")
    missed = counted(debt.missed, "missed payment")
    event = turn.record("finance.arrears", ship, f"{ship} made up {missed} on its mortgage.")
    turn.post(event, debt.arrears, MORTGAGE, f"Mortgage, {missed}", source=ship)
    _progress(turn, turn.change(mortgage, withheld=False), debt.caught_up())
    return mortgage


def _open_debt(turn: Turn, mortgage: Mortgage) -> Debt:
    if mortgage.paid_off:
        raise Refusal(f"{mortgage.ship} is paid off.")
    return ships.debt(turn, mortgage)


def pay_instalment(turn: Turn, mortgage: Mortgage, month: Period) -> None:
    ship, debt = mortgage.ship, ships.debt(turn, mortgage)
    if not debt.left:
        # The house rules have shortened the term to less than has been paid.
        _progress(turn, mortgage, debt)
        return
    due = periods.instalment(turn, ship, debt, month, itemised=ship.itemised, withheld=mortgage.withheld)
    if due.skipped:
        text = f"{ship} skipped its mortgage payment, and is {turn.money(due.after.arrears)} in arrears."
        event = turn.record("finance.mortgage_skipped", ship, text, needs_referee=True)
        turn.post(event, due.change, MORTGAGE, "Mortgage payment withheld", target=ship)
    elif due.sponsored:
        sponsor = ships.books(turn, ship).sponsor
        turn.record("finance.mortgage", ship, f"The mortgage payment of {ship} was made by {sponsor}.")
    elif due.change:
        text, memo = f"{ship} made a mortgage payment.", words.next_payment(debt)
        if not ship.itemised:
            text = f"{ship} paid what the monthly roll does not cover of its {turn.money(due.amount)} mortgage payment."
        turn.post(turn.record("finance.mortgage", ship, text), due.change, MORTGAGE, memo, target=ship)
    _progress(turn, mortgage, due.after)


def _progress(turn: Turn, mortgage: Mortgage, debt: Debt) -> None:
    _, mortgage.payments_made, mortgage.payments_ahead, mortgage.payments_missed = debt
    if not debt.left:
        mortgage.paid_off = True
        turn.record("finance.paid_off", mortgage.ship, f"{mortgage.ship} is paid off.")


def pay_for(turn: Turn, ship: Ship, payer: Subject, amount: int, text: str) -> None:
    turn.afford(payer, amount, f"the purchase of {ship}")
    event = turn.record("finance.purchase", ship, text, character=None if payer.is_ship else payer)
    turn.post(event, amount, PURCHASE, f"Purchase of {ship}", source=payer)
