"""From one port to the next."""

from tests.trade.scenes import Trader


def loaded(game):
    trader = Trader(game)
    trader.search()
    trader.do("book", high=2, freight=[lot["id"] for lot in trader.screen()["market"]["lots"][2:4]])
    return trader


def told(*outcomes):
    return [
        (event["date"], event["text"], event["rolls"], [entry["amount"] for entry in event["entries"]])
        for outcome in outcomes
        for event in outcome["events"]
    ]


def test_making_the_trip_is_departing_and_advancing_to_the_arrival(referee):
    at_once, in_steps = (loaded(referee.campaign("merchant")) for _ in range(2))
    trip = at_once.act("make-trip")
    steps = in_steps.act("depart", to=in_steps.worlds["Brindle"]), in_steps.game.advance(7)
    assert (trip["date"], told(trip)) == ("008-1105", told(*steps))
    assert at_once.takings("freight") == 24_000

    at_once.game.undo()
    assert (at_once.game.get()["day"], len(at_once.screen()["bookings"])) == (0, 3)


def test_the_trip_stops_on_the_way_for_what_needs_the_referee(referee):
    game = referee.campaign("merchant", subsystems=["finance", "trade"])
    game.advance(26)
    trader = Trader(game, opening_cash=50_000)
    game.post("mortgages/", ship=trader.ship["id"])
    trader.search()
    # The month's payment of Cr154,500 overdraws the account.
    assert trader.act("make-trip")["date"] == "031-1105"
    assert "under way" in trader.refused("make-trip")


def test_a_trip_needs_a_destination(trader):
    assert "search it first" in trader.refused("make-trip")


def test_the_world_that_the_load_is_bound_for_comes_first_after_a_misjump(game):
    trader = loaded(game)
    trader.do("depart", to=trader.worlds["Brindle"])
    trader.do("redirect", to=trader.worlds["Cinder"], secret=True)
    game.advance(7)
    trader.survey("Brindle", zone="red")

    brindle, dray = game.list(f"{trader.path}destinations/")
    assert (brindle["name"], dray["name"]) == ("Brindle", "Dray")
    assert brindle["net"] < dray["net"]
    assert (brindle["aboard"], dray["aboard"]) == ({"tons": 24, "passengers": 2, "pay": 24_000}, None)
    reminder = "Still aboard for Brindle: 24 tons and 2 passengers, with Cr24,000 to collect there."
    assert reminder in game.page(f"{trader.path}market/")
    trader.search("Dray", None)
    assert reminder in game.page(f"{trader.path}market/")


def test_the_page_offers_only_what_would_fit(game):
    trader = Trader(game, cargo_tons=7, low_berths=0)
    trader.search()
    page = game.page(f"{trader.path}market/")
    # 8 minor lots of 7 tons and an incidental one of 2, but none of the 7 major lots of 12.
    assert page.count('name="freight"') == 9
    assert "7 lots will not fit" in page
    assert page.count("No room in the hold") == 2
    assert "Low passengers to take" not in page
