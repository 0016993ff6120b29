from campaigns.core.registry import GameApp, Part, Phase, Step
from hauling.rules import HaulingRules


class HaulingConfig(GameApp):
    name = "hauling"
    verbose_name = "Hauling"
    subsystem = True
    summary = "The load board: other people's cargo, for pay and against collateral."

    def register(self) -> Part:
        from campaigns.core import hooks as core
        from campaigns.doors import hooks as pages
        from campaigns.fleet import hooks as fleet
        from campaigns.worlds.hooks import WORLD_PANELS, WORLD_TRAITS
        from hauling import audit, panels
        from hauling.services import carrying, docking, shipping, trouble

        return Part(
            rules=HaulingRules,
            steps=[
                Step(Phase.UNDER_WAY, trouble.next_under_way, trouble.strike_under_way),
                Step(Phase.DEADLINES, carrying.next_delivery, carrying.deliver_unloaded),
            ],
            answers=[
                fleet.DEPARTURE_BLOCKS.answered_by(carrying.departure_blocks),
                fleet.LEAVING.answered_by(carrying.leave),
                fleet.ARRIVED.answered_by(carrying.arrive),
                fleet.HANDLING.answered_by(carrying.guard_cargo),
                fleet.RETIRING.answered_by(carrying.retire),
                fleet.DOCKING_PAID.answered_by(docking.note_fee),
                core.OPEN_BUSINESS.answered_by(panels.open_business),
                core.UPCOMING.answered_by(panels.upcoming),
                core.AUDIT.answered_by(audit.faults),
                pages.TABS.answered_by(panels.tabs),
                pages.BUTTONS.answered_by(panels.buttons),
                pages.FACTS.answered_by(panels.facts),
                pages.PLAYER_PANELS.answered_by(panels.player_panels),
                WORLD_PANELS.answered_by(panels.world_panels),
                WORLD_TRAITS.answered_by(shipping.traits),
            ],
        )
