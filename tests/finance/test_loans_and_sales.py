import pytest

from tests.finance.scenes import alerts, by_category, campaign, close, finance, modifier, mortgage_path, rolls


def borrow(game, borrower, **terms):
    loan = game.post("loans/", account=borrower["account"], amount="10k", lender="Vex", **terms)
    return f"loans/{loan['id']}/"


@pytest.mark.parametrize("kind", ["ship", "character"])
def test_a_private_loan_is_repaid_with_its_interest_on_its_day_even_into_overdraft(game, kind):
    borrower = getattr(game, kind)()
    borrow(game, borrower, interest="25%", due="011-1105")
    game.advance(9)
    assert game.cash(borrower) == 10_000
    game.advance(1)
    assert (game.cash(borrower), game.entries(borrower)[0]["date"], game.list("loans/")) == (
        -2500,
        "011-1105",
        [],
    )


def test_repaying_early_saves_no_interest(game):
    ada = game.character(opening_cash=5000)
    path = borrow(game, ada, interest=10, days=20)
    assert "Only Cr11,000" in game.refused(path + "repay/", amount=11_001)
    game.post(path + "repay/", amount=1000)
    game.post(path + "repay/")
    game.advance(40)
    assert game.cash(ada) == 4000


def test_a_withheld_loan_alerts_once_and_waits(game):
    ada = game.character()
    path = borrow(game, ada, interest=0, days=5)
    game.patch(path, withheld=True)
    assert alerts(game.advance(100)) == ["finance.loan_overdue"]
    assert "Overdue to Vex" in game.players_see(game.link(character=ada))
    game.patch(path, withheld=False, owed=10_500)
    game.advance(1)
    assert game.cash(ada) == -500


def test_a_loan_needs_a_later_day_and_a_possible_sum(game):
    ada = game.character()["account"]
    assert "after today" in game.refused("loans/", 400, account=ada, amount=1, due="001-1105")
    assert "not both" in game.refused("loans/", 400, account=ada, amount=1, due="009-1105", days=3)
    assert "largest amount" in game.refused("loans/", account=ada, amount=10**15)


def test_a_borrower_who_retires_repays(game):
    ada = game.character()
    borrow(game, ada, interest=10)
    game.post(f"characters/{ada['id']}/retire/")
    assert (game.cash(ada), game.list("loans/")) == (-1000, [])


def test_a_dealer_pays_78_and_2d6_percent_of_the_value_less_the_balance(game):
    ship = game.ship(price="MCr100", age=1, mortgage={"payments_made": 12})
    path = f"ships/{ship['id']}/sell/"
    game.act(path, via="dealer", faces={"finance.dealer": [3, 4]})
    assert game.cash(ship) == 84_575_000 - 79_417_600
    assert game.get(f"ships/{ship['id']}/")["retired"] == "001-1105"
    assert finance(game, ship)["equity"] == 0
    assert "retired" in game.refused(path, via="dealer")
    assert game.advance(60)["events"] == []


def test_a_sale_mid_month_rolls_for_the_days_traded_as_a_mortgaged_ship(game):
    ship = game.free_trader()
    game.advance(10)
    sale = game.act(f"ships/{ship['id']}/sell/", via="dealer", faces={"finance.normal": [4, 5]})
    assert (modifier(sale), by_category(game, ship)["trade"]) == (0, 5000)


def test_a_markdown_lowers_what_a_ship_fetches_and_arrears_are_paid_from_it(referee):
    game = campaign(referee, "night_tripper", values=[{"age": 0, "percent": 100}])
    ship = game.free_trader(design="trade_cog")
    game.patch(mortgage_path(game, ship), withheld=True)
    finance(game, ship, markdown=50)
    close(game)
    game.act(f"ships/{ship['id']}/sell/", via="dealer", faces={"finance.dealer": [1, 1]})
    assert game.cash(ship) == 400 - 1500


def test_a_broker_sells_at_that_days_value_and_keeps_half_the_profit(game):
    ship = game.ship(price="MCr100", mortgage={})
    game.advance(until="032-1105")
    path = f"ships/{ship['id']}/sell/"
    game.act(path, via="broker", faces={"finance.broker": [6, 6]})
    assert "will sell it on 002-1106" in game.refused(path, via="broker")
    game.post(f"ships/{ship['id']}/call-off-sale/")
    game.undo(), game.undo(), game.undo()

    game.advance(30)
    game.act(path, via="broker", faces={"finance.broker": [6, 6]})
    assert len(rolls(game.advance(400), "normal")) == 11
    books, profit = by_category(game, ship), 99_500_000 - 79_417_600
    assert (books["ship sale"], books["mortgage"]) == (99_500_000 - profit // 2, -79_417_600)
    assert game.get(f"ships/{ship['id']}/")["retired"] == "001-1106"


def test_a_broker_takes_no_share_of_a_loss(referee):
    game = campaign(referee, "night_tripper", values=[{"age": 0, "percent": 100}])
    ship = game.free_trader(design="trade_cog")
    game.act(f"ships/{ship['id']}/sell/", via="broker", faces={"finance.broker": [1, 1]})
    close(game)
    assert by_category(game, ship) == {"ship sale": 1000, "mortgage": -1500}


def test_a_sale_that_is_called_off_never_comes(game):
    ship = game.free_trader()
    path = f"ships/{ship['id']}/"
    assert "not with a broker" in game.refused(path + "call-off-sale/")
    game.post(path + "sell/", via="broker")
    game.post(path + "call-off-sale/")
    game.advance(365)
    assert game.get(path)["retired"] is None


def test_a_sale_in_mid_advance_ends_the_ships_recurring_entries(game):
    ship, landlord = game.ship(), game.character()
    rent = {"amount": 10, "memo": "Berth", "every": "month"}
    game.post("recurring/", from_account=ship["account"], to_account=landlord["account"], **rent)
    game.act(f"ships/{ship['id']}/sell/", via="broker", faces={"finance.broker": [1, 2]})
    game.advance(365)
    assert game.cash(landlord) == 20
