from tests.society.scenes import ada, note, share, standing


def cast(bench, characters):
    """A quarter each live plainly, live above their station, own part of a ship, or have a past."""
    game = bench.campaign("merchant", subsystems=["society"])
    ships = [game.ship(name=f"Wren {number}", age=number) for number in range(10)]
    for number in range(characters):
        character = ada(game, f"Hand {number}", soc=2 + number % 11)
        if number % 4 == 1:
            standing(game, character, upkeep_soc=5 + number % 11)
        elif number % 4 == 2:
            share(game, ships[number // 4 % 10], character, 5)
            note(game, "assets/", character, name="a house", value=200_000)
        elif number % 4 == 3:
            note(game, "company/", character, soc=12)
            note(game, "publicity/", character, level=1, lasting=True)
            note(game, "convictions/", character, modifier=-2, weeks=52, prison=True)
    return game


def rows(bench):
    game = cast(bench, 400)
    yield bench.against_bulk_create("Advance 400 characters ten years", game, lambda: game.advance(3650))
