from campaigns.core.registry import GameApp, Part


class FilesConfig(GameApp):
    name = "campaigns.files"

    def register(self) -> Part:
        from campaigns.doors.hooks import NAVIGATION
        from campaigns.files import panels

        return Part(answers=[NAVIGATION.answered_by(panels.navigation)])
