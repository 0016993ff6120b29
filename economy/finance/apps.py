from campaigns.core.registry import GameApp, Part, Phase, Step
from economy.finance.rules.house import FinanceRules


class FinanceConfig(GameApp):
    name = "economy.finance"
    verbose_name = "Ship finance"
    subsystem = True
    summary = "The monthly roll, salaries, mortgages and loans, running costs, and a forecast."

    def register(self) -> Part:
        from campaigns.core import hooks as core
        from campaigns.doors import hooks as doors
        from campaigns.fleet import hooks as fleet
        from economy.finance.panels import business, pages
        from economy.finance.selectors import trips
        from economy.finance.services import charters, closing, loans, sales

        return Part(
            rules=FinanceRules,
            steps=[
                Step(Phase.INCOME, charters.next_end, charters.end_those_due),
                Step(Phase.INCOME, closing.month_end, closing.roll_months),
                Step(Phase.COSTS, closing.week_end, closing.pay_weeks),
                Step(Phase.COSTS, closing.month_end, closing.pay_months),
                Step(Phase.DEADLINES, sales.next_sale, sales.sell_those_due),
                Step(Phase.DEADLINES, loans.next_due, loans.collect),
            ],
            answers=[
                core.OPEN_BUSINESS.answered_by(business.open_business),
                core.UPCOMING.answered_by(business.upcoming),
                fleet.CHANGING_BOOKS.answered_by(closing.pay_part_of_week),
                fleet.DEPARTURE_BLOCKS.answered_by(business.departure_blocks),
                fleet.NET_WORTH.answered_by(business.net_worth),
                fleet.NEW_SHIP_SECTIONS.answered_by(sales.new_ship_sections),
                fleet.RETIRING.answered_by(closing.settle),
                fleet.TRIP_COSTS.answered_by(trips.costs),
                fleet.WORKS_FOR_SHARES.answered_by(business.works_for_shares),
                doors.BUTTONS.answered_by(pages.buttons),
                doors.CASH_OUTLOOK.answered_by(pages.cash_outlook),
                doors.FACTS.answered_by(pages.facts),
                doors.PLAYER_PANELS.answered_by(pages.player_panels),
                doors.TABS.answered_by(pages.tabs),
                doors.WAYS_TO_BORROW.answered_by(pages.ways_to_borrow),
            ],
        )
