from markdown_it import MarkdownIt

from campaigns.files import recap


def spend(game, subject, amount, memo, **fields):
    return game.post("entries/", from_account=subject["id"], amount=amount, memo=memo, **fields)


def test_a_recap_tells_the_public_events_between_two_dates_and_sums_the_books(game):
    ada, bo = game.character(opening_cash=1000), game.character("Bo")
    game.advance(9)
    spend(game, ada, 100, "Lunch", category="living", date="005-1105")
    spend(game, ada, 30, "Poison", category="murder", date="006-1105", secret=True)
    spend(game, bo, 7, "Tram", date="003-1105")
    spend(game, ada, 1, "Later")
    shown = game.get("recap/", since="002-1105", until="006-1105")
    assert shown["markdown"] == (
        "## Trial: 002-1105 to 006-1105\n"
        "\n**003-1105**\n- Bo spent Cr7: Tram\n"
        "\n**005-1105**\n- Ada spent Cr100: Lunch\n"
        "\n### The books\n"
        "\n**Ada**: Cr1,000 → Cr870\n- Other: −30\n- Living: −100\n"
        "\n**Bo**: Cr0 → −Cr7\n- Other: −7\n"
    )
    own = game.get("recap/", since="002-1105", until="006-1105", account=ada["account"])
    assert (own["events"], own["accounts"]) == (shown["events"][1:], shown["accounts"][:1])
    assert "Poison" not in game.page("recap/")
    assert "no later than" in game.refused("recap/", 400, "get", since="006-1105", until="002-1105")


def test_an_account_that_moved_only_in_secret_is_not_named_until_that_is_revealed(game):
    spy = game.character("Spy")
    before = game.get("recap/", since="001-1105")
    entry = game.post("entries/", to_account=spy["id"], amount=5, memo="Payoff", secret=True)
    assert game.get("recap/", since="001-1105") == before
    game.post(f"events/{entry['event']}/reveal/")
    assert "Spy received Cr5: Payoff" in game.get("recap/")["markdown"]


def test_users_text_stays_text_in_markdown(game):
    name, memo = "1. *Ada*", "[a](http://example.com) <b>`x`</b> &amp;\n# _y_ ~~z~~ \\ @everyone"
    spend(game, game.character(name, opening_cash=9), 5, memo)
    markdown = game.get("recap/")["markdown"]
    parsed = MarkdownIt().enable("strikethrough").parse(markdown)
    lines = [[(part.type, part.content) for part in token.children] for token in parsed if token.children]
    assert [("text", f"{name} spent Cr5: {' '.join(memo.split())}".replace("@", "@\u200b"))] in lines


def test_a_long_recap_says_how_much_it_left_out(game, monkeypatch):
    monkeypatch.setattr(recap, "MOST_EVENTS", 1)
    for name in ("Ada", "Bo", "Cy"):
        game.character(name, opening_cash=5)
    shown = game.get("recap/")
    assert (len(shown["events"]), shown["more_events"], len(shown["accounts"])) == (1, 2, 3)
    assert "And 2 later events." in shown["markdown"]


def test_in_a_large_campaign_the_account_is_typed_and_links_still_work(game, monkeypatch):
    monkeypatch.setattr("campaigns.ledger.fields.LONGEST_LIST", 1)
    game.character("Ada")
    wren = game.ship(opening_cash=5)
    for query in (f"account={wren['account']}", "since=&until=&account=wren"):
        page = game.page(f"recap/?{query}")
        assert "Wren: 001-1105 to 001-1105" in page
        assert 'value="wren"' in page.lower()
