"""An example of every action.

Each folder of tests has an `examples.py` whose EXAMPLES maps an action's name to a function that sets a
scene in a `merchant` campaign, and returns the target's id (or None) and the action's inputs.
"""

from importlib import import_module
from pathlib import Path

EXAMPLES = {
    name: example
    for path in sorted(Path(__file__).parent.glob("*/examples.py"))
    for name, example in import_module(f"tests.{path.parent.name}.examples").EXAMPLES.items()
}
