from campaigns.core.registry import GameApp, Part, Phase, Step

from .rules import ProspectingRules


class ProspectingConfig(GameApp):
    name = "tests.trial.prospecting"
    verbose_name = "Prospecting"
    subsystem = True
    summary = "Claims in the belt, which pay a roll each month."

    def register(self) -> Part:
        from campaigns.doors import hooks as pages

        from . import panels, services

        return Part(
            rules=ProspectingRules,
            steps=[Step(Phase.INCOME, services.month_end, services.work_claims)],
            answers=[
                pages.TABS.answered_by(panels.tabs),
                pages.PLAYER_PANELS.answered_by(panels.player_panels),
            ],
        )
