from campaigns.core.registry import GameApp, Part, Phase, Step
from economy.trade.rules.house import TradeRules


class TradeConfig(GameApp):
    name = "economy.trade"
    verbose_name = "Trade"
    subsystem = True
    summary = "Passengers, freight and speculative cargo, for ships that itemise their books."

    def register(self) -> Part:
        from campaigns.core.hooks import OPEN_BUSINESS, UPCOMING
        from campaigns.doors import hooks as pages
        from campaigns.fleet import hooks as fleet
        from economy.trade import panels
        from economy.trade.services import buying, voyages

        return Part(
            rules=TradeRules,
            steps=[Step(Phase.COSTS, buying.transport_due, buying.charge_transport)],
            answers=[
                fleet.LEAVING.answered_by(voyages.leaving),
                fleet.ARRIVED.answered_by(voyages.arrived),
                fleet.HANDLING.answered_by(voyages.handling),
                fleet.RETIRING.answered_by(voyages.retiring),
                OPEN_BUSINESS.answered_by(panels.open_business),
                UPCOMING.answered_by(panels.upcoming),
                pages.TABS.answered_by(panels.tabs),
                pages.BUTTONS.answered_by(panels.buttons),
                pages.PLAYER_PANELS.answered_by(panels.player_panels),
            ],
        )
