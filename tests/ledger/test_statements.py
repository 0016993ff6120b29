def test_a_statement_sums_each_month_by_category(referee):
    game = referee.campaign(subsystems=[])
    ship = game.ship(opening_cash=1000)
    game.post("recurring/", from_account=ship["account"], amount=50, memo="Rent", category="living")
    game.advance(365 + 40)
    game.post("entries/", to_account=ship["account"], amount=7, memo="Tip", category="loot", date="030-1106")

    first = game.get(f"accounts/{ship['account']}/statement/", year=1105)
    assert (first["opening"], first["closing"], len(first["months"])) == (0, 400, 12)
    assert first["categories"] == {"opening": 1000, "living": -600}

    now = game.get(f"accounts/{ship['account']}/statement/")
    assert (now["year"], now["opening"], now["closing"]) == (1106, 400, 357)
    assert [(month["last"], month["categories"], month["closing"]) for month in now["months"]] == [
        ("030-1106", {"living": -50, "loot": 7}, 357),
        ("060-1106", {}, 357),
    ]
    assert "−600" in game.page(f"ships/{ship['id']}/statement/?year=1105")


def test_an_empty_account_has_a_statement_for_any_year(game):
    ada = game.character()
    assert game.get(f"accounts/{ada['account']}/statement/", year=3)["months"] == []
    assert "<svg" in game.page(f"characters/{ada['id']}/statement/")


def test_an_early_year_is_summed_from_the_start_and_counts_what_was_backdated(game):
    ada = game.character(opening_cash=100)
    game.advance(4 * 365)
    for date, amount in (("365-1104", 1), ("365-1105", 20), ("001-1106", 300)):
        game.post("entries/", to_account=ada["account"], amount=amount, memo="Gift", date=date)
    years = [
        game.get(f"accounts/{ada['account']}/statement/", year=year) for year in (1104, 1105, 1106, 1109)
    ]
    assert [(year["opening"], year["closing"]) for year in years] == [
        (0, 1),
        (1, 121),
        (121, 421),
        (421, 421),
    ]


def test_a_new_years_chart_still_shows_the_last_twelve_months(game):
    ada = game.character(opening_cash=100)
    game.advance(365)
    assert ">002-1105</text>" in game.page(f"characters/{ada['id']}/statement/")
