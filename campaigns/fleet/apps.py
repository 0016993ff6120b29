from campaigns.core.registry import GameApp, Part, Phase, Step
from campaigns.fleet.rules import FleetRules


class FleetConfig(GameApp):
    name = "campaigns.fleet"
    verbose_name = "Ships and crews"

    def register(self) -> Part:
        from campaigns.core.hooks import AUDIT, UPCOMING
        from campaigns.doors import hooks as pages
        from campaigns.fleet import audit, panels, players
        from campaigns.fleet.services import ships, voyages
        from campaigns.worlds.hooks import MARKERS

        return Part(
            rules=FleetRules,
            steps=[
                Step(Phase.STANDING, ships.bookkeeping_due, ships.switch_bookkeeping),
                Step(Phase.ARRIVALS, voyages.next_arrival, voyages.arrive),
            ],
            answers=[
                AUDIT.answered_by(audit.faults),
                UPCOMING.answered_by(panels.upcoming),
                MARKERS.answered_by(panels.markers),
                pages.NAVIGATION.answered_by(panels.navigation),
                pages.TABS.answered_by(panels.tabs),
                pages.FACTS.answered_by(panels.facts),
                pages.BUTTONS.answered_by(panels.buttons),
                pages.DASHBOARD_PANELS.answered_by(panels.dashboard),
                pages.PLAYER_PANELS.answered_by(players.player_panels),
            ],
        )
