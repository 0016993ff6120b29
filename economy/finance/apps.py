from campaigns.core.registry import GameApp, Part, Phase, Step
from economy.finance.rules.house import FinanceRules


class FinanceConfig(GameApp):
    name = "economy.finance"
    verbose_name = "Ship finance"
    subsystem = True
    summary = "The monthly roll, salaries, mortgages and loans, running costs, and a forecast."

    def register(self) -> Part:
        from campaigns.core import hooks as core
        from campaigns.doors import hooks as pages
        from campaigns.fleet import hooks as fleet
        from economy.finance import panels
        from economy.finance.selectors import business, trips
        from economy.finance.services import charters, closing, loans, mortgages, sales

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
                fleet.NEW_SHIP_SECTIONS.answered_by(mortgages.new_ship_sections),
                fleet.RETIRING.answered_by(closing.settle),
                fleet.TRIP_COSTS.answered_by(trips.costs),
                fleet.WORKS_FOR_SHARES.answered_by(business.works_for_shares),
                pages.BUTTONS.answered_by(panels.buttons),
                pages.CASH_OUTLOOK.answered_by(panels.cash_outlook),
                pages.FACTS.answered_by(panels.facts),
                pages.PLAYER_PANELS.answered_by(panels.player_panels),
                pages.TABS.answered_by(panels.tabs),
                pages.WAYS_TO_BORROW.answered_by(panels.ways_to_borrow),
            ],
        )
