from campaigns.core.registry import GameApp, Part, Phase, Step
from society.rules import SocietyRules


class SocietyConfig(GameApp):
    name = "society"
    verbose_name = "Social standing"
    subsystem = True
    summary = "Upkeep each quarter, and a roll that raises or lowers each character's SOC."

    def register(self) -> Part:
        from campaigns.core import hooks as core
        from campaigns.doors import hooks as pages
        from campaigns.fleet import hooks as fleet
        from society import panels
        from society.selectors.quarter import takes_part
        from society.services import quarter, standing

        return Part(
            rules=SocietyRules,
            # Upkeep is paid in this step too: it is the one cost that shrinks to fit what the others leave.
            steps=[Step(Phase.STANDING, quarter.quarter_end, quarter.close_quarter)],
            answers=[
                fleet.LIVING_PAID.answered_by(takes_part),
                fleet.EDITING_CHARACTER.answered_by(standing.follow_edit),
                fleet.RETIRING.answered_by(quarter.settle),
                core.SWITCHED_OFF.answered_by(quarter.settle_all),
                core.UPCOMING.answered_by(panels.upcoming),
                pages.TABS.answered_by(panels.tabs),
                pages.FACTS.answered_by(panels.facts),
                pages.DASHBOARD_PANELS.answered_by(panels.dashboard_panels),
                pages.PLAYER_PANELS.answered_by(panels.player_panels),
            ],
        )
