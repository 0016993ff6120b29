"""The lines of the finance chart and of the forecast."""

from collections.abc import Sequence

from campaigns.core.game import Game
from campaigns.doors.charts import Band, Chart, Line, chart
from economy.finance.selectors.chart import Year
from economy.finance.selectors.forecast import Forecast


def finance_chart(years: Sequence[Year]) -> Chart:
    """Over the mortgage's life, if there is one."""
    owing = [place for place, year in enumerate(years) if year.balance]
    years = years[: owing[-1] + 2] if owing else years
    lines = [Line("Value", [(year.age, year.value) for year in years])]
    if owing:
        lines.append(Line("Balance", [(year.age, year.balance) for year in years], "second"))
        lines.append(Line("Equity", [(year.age, year.equity) for year in years], "third"))
    return chart(
        "Value, mortgage balance and equity by the ship's age", lines, x_label=lambda age: f"age {age}"
    )


def fan(game: Game, ahead: Forecast) -> tuple[list[Line], list[Band]]:
    def trace(figure: str) -> list[tuple[float, float]]:
        return [(game.day, ahead.cash), *((close.day, getattr(close, figure)) for close in ahead.months)]

    if not ahead.rolled:
        return [Line("With no takings", trace("mean"), "second", stepped=True)], []
    return [Line("Expected", trace("mean"), "second")], [
        Band("Eight times in ten", trace("p10"), trace("p90"))
    ]


def fan_chart(game: Game, ahead: Forecast) -> Chart:
    return chart("Cash at each coming month's close", *fan(game, ahead), x_label=game.date)


def risk_chart(game: Game, ahead: Forecast) -> Chart:
    points = [(game.day, 0.0), *((close.day, 100 * close.broke) for close in ahead.months)]
    return chart(
        "The chance of having gone broke by each close",
        [Line("Gone broke", points, stepped=True)],
        x_label=game.date,
        y_label=lambda percent: f"{percent:g}%",
    )
