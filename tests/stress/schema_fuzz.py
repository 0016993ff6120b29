"""schemathesis over the whole API: `uv run python -m tests.stress.schema_fuzz [its options]`.

It runs against a real server, on a campaign in mid-play, so that ids in paths and bodies lead somewhere.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.server import joined, scratch_home

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# These can switch subsystems off or delete the campaign, and would leave the rest nothing to try.
LAST = ("patch_campaign", "post_settings", "post_house_rules_import", "delete_campaign")


def main(options):
    with scratch_home() as installed, installed.serving() as server, tempfile.TemporaryDirectory() as folder:
        os.environ["STARPURSER_ALLOWED_HOSTS"] = "testserver"
        with joined(installed):
            from tests.monkey import Monkey, lively_campaign
            from tests.table import Referee

            game = lively_campaign(Referee("referee"))
            monkey = Monkey(game, seed=0)
            for _ in range(500):
                monkey.play()
        Path(folder, "schemathesis.toml").write_text(f'[parameters]\n"path.campaign" = {game.id}\n')
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/schema/"]
        command += ["--header", f"Authorization: Bearer {game.referee.token}", "--checks", CHECKS]
        command += ["--phases", "examples,fuzzing", "--seed", "1", "--max-examples", "10"]
        command += ["--suppress-health-check", "all", "--request-timeout", "120", *options]
        passes = [[f"--{which}-operation-id={name}" for name in LAST] for which in ("exclude", "include")]
        return max(subprocess.run([*command, *chosen], cwd=folder).returncode for chosen in passes)


sys.exit(main(sys.argv[1:]))
