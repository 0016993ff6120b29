from campaigns.core.registry import GameApp, Part, Phase, Step
from ports.rules import PortRules


class PortsConfig(GameApp):
    name = "ports"
    verbose_name = "The week in port"
    subsystem = True
    summary = "Docking and lodging, the law, repairs, leads, specialists, medical care and loads."

    def register(self) -> Part:
        from campaigns.core import hooks as core
        from campaigns.doors import hooks as pages
        from campaigns.fleet import hooks as fleet
        from campaigns.worlds.hooks import WORLD_PANELS, WORLD_TRAITS
        from ports import panels
        from ports.services import leaving, ratings, repairs, specialists, tasks, weeks

        return Part(
            rules=PortRules,
            steps=[
                Step(Phase.COSTS, weeks.next_week, weeks.begin_weeks),
                Step(Phase.COSTS, specialists.next_pay_day, specialists.pay_wages),
                Step(Phase.DEADLINES, repairs.next_ready, repairs.finish_repairs),
                Step(Phase.DEADLINES, tasks.next_due, tasks.resolve),
            ],
            answers=[
                fleet.ARRIVED.answered_by(weeks.arrived),
                fleet.DEPARTURE_BLOCKS.answered_by(repairs.departure_blocks),
                fleet.LEAVING.answered_by(leaving.leaving),
                fleet.RETIRING.answered_by(leaving.retiring),
                core.OPEN_BUSINESS.answered_by(panels.open_business),
                core.SWITCHED_OFF.answered_by(specialists.pay_all),
                core.UPCOMING.answered_by(panels.upcoming),
                WORLD_PANELS.answered_by(panels.world_panels),
                WORLD_TRAITS.answered_by(ratings.traits),
                pages.NAVIGATION.answered_by(panels.navigation),
                pages.TABS.answered_by(panels.tabs),
                pages.FACTS.answered_by(panels.facts),
                pages.BUTTONS.answered_by(panels.buttons),
                pages.PLAYER_PANELS.answered_by(panels.player_panels),
            ],
        )
