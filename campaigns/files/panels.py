from campaigns.core.game import Game
from campaigns.doors.hooks import Link


def navigation(game: Game) -> list[Link]:
    here = f"/c/{game.campaign_id}"
    return [Link("Recap", f"{here}/recap/", order=75), Link("Files", f"{here}/files/", order=95)]
