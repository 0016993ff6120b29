from tests.ports.scenes import cog, port


def rows(bench):
    game = bench.campaign("night_tripper")
    worlds = [port(game, f"Port {number}", f"01{number:02}", authority=number) for number in range(1, 7)]
    crew = [{"name": name, "role": "hand", "opening_cash": 1000} for name in ("Ada", "Bo")]
    for number in range(100):
        cog(game, worlds[number % 6], name=f"Moth {number}", opening_cash=1000, crew=crew)
        # A week then begins for some ship on every day, so the clock can skip none.
        if number % 15 == 14:
            game.advance(1)
    yield bench.against_bulk_create(
        "Advance 100 ships ten years in port", game, lambda: game.advance(until="10 years")
    )
