from tests.benchmarks.bench import Row, medians, seconds
from tests.table import upload

# A stellar port in the corner where four sectors meet, on a map with a world in every other hex.
HOME = "3240"
SECTOR = "Hex\tName\tUWP\n" + "\n".join(
    f"{column:02}{row:02}\tWorld {column}-{row}\t{'ABCDEX'[column * row % 5]}564777-A"
    for column in range(1, 33)
    for row in range(1, 41)
    if (column + row) % 2 == 0
)


def searching(bench, game, ship, what, at_most):

    pairs, jobs = [], 0

    def search():
        nonlocal jobs
        jobs += len(game.post(f"ships/{ship['id']}/board/")["result"]["jobs"])

    for _ in range(31):
        game.advance(7)
        pairs.append((seconds(search), bench.healthz()))
    measured, unit = medians(pairs)
    return Row(f"{what} ({jobs / 31:.1f} jobs)", measured, "`/healthz`", unit, at_most)


def rows(bench):
    # With no Friction from repeats, every search rolls a full board.
    game = bench.campaign("merchant", house_rules={"hauling": {"repeat_friction": 0}})
    sectors = {
        (x, y): game.post("sectors/", file=upload(SECTOR), name=f"Sector {x} {y}", x=x, y=y)["id"]
        for x in range(4)
        for y in range(4)
    }
    (home,) = game.list("worlds/", sector=sectors[1, 1], hex=HOME)
    for jump, at_most in ((1, 25), (2, 25), (6, 40)):
        ship = game.ship(world=home["id"], jump=jump, opening_cash="MCr50")
        yield searching(bench, game, ship, f"A board search on 16 sectors, at jump-{jump}", at_most)
