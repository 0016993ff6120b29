from campaigns.doors.endpoints import noun, read, read_list, verb
from campaigns.fleet.models import Ship
from campaigns.fleet.serializers.filters import ByShip
from economy.finance.models import Charter, Loan, Mortgage, Rainmaker
from economy.finance.selectors import chart, forecast, ships
from economy.finance.serializers.books import (
    AlternativeSerializer,
    ForecastQuery,
    ForecastSerializer,
    Horizon,
    PositionSerializer,
    YearSerializer,
)
from economy.finance.serializers.loans import ByAccount, LoanSerializer
from economy.finance.serializers.mortgages import MortgageSerializer
from economy.finance.serializers.trading import CharterSerializer, RainmakerSerializer
from economy.finance.services import books, charters, loans, mortgages, sales, trading, wages

urlpatterns = [
    read("ships/<int:pk>/finance/", ships.position, PositionSerializer, on=Ship, change=books.arrange),
    read_list("ships/<int:pk>/finance/chart/", chart.years, YearSerializer, on=Ship),
    read("ships/<int:pk>/forecast/", forecast.forecast, ForecastSerializer, on=Ship, filters=ForecastQuery),
    read_list(
        "ships/<int:pk>/forecast/alternatives/",
        forecast.alternatives,
        AlternativeSerializer,
        on=Ship,
        filters=Horizon,
    ),
    verb("ships/<int:pk>/purchase/", sales.buy_ship),
    verb("ships/<int:pk>/sell/", sales.sell_ship),
    verb("ships/<int:pk>/call-off-sale/", sales.call_off_sale),
    verb("ships/<int:pk>/lay-up/", charters.lay_up),
    verb("ships/<int:pk>/pay-back-wages/", wages.pay_back_wages),
    *noun(
        "mortgages/",
        Mortgage,
        MortgageSerializer,
        filters=ByShip,
        add=mortgages.add_mortgage,
        change=mortgages.edit_mortgage,
        remove=mortgages.strike_mortgage,
    ),
    verb("mortgages/<int:pk>/pay-off/", mortgages.pay_off),
    verb("mortgages/<int:pk>/pay-arrears/", mortgages.pay_arrears),
    *noun(
        "charters/",
        Charter,
        CharterSerializer,
        only={"ended": False},
        filters=ByShip,
        add=charters.take_charter,
        remove=charters.end_charter,
    ),
    verb("charters/<int:pk>/end/", charters.end_charter),
    *noun(
        "rainmakers/",
        Rainmaker,
        RainmakerSerializer,
        filters=ByShip,
        follows_keys=False,
        add=trading.declare_rainmaker,
        remove=trading.recall_rainmaker,
    ),
    *noun(
        "loans/",
        Loan,
        LoanSerializer,
        filters=ByAccount,
        add=loans.borrow,
        change=loans.edit_loan,
        remove=loans.write_off,
    ),
    verb("loans/<int:pk>/repay/", loans.repay),
]
