"""The invented subsector that the two Traveller samples share."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.worlds.models import World
from campaigns.worlds.services import import_sector
from samples.play import Play

# A ring of worlds, each a parsec from the next.
MAIN = ("Corvane", "Ysolde", "Pellam", "Marrow", "Quillon", "Sarn", "Tamarind", "Ostrava")


def chart(play: Play) -> dict[str, int]:
    """Import the map; the ids of its worlds, by name."""
    survey = SimpleUploadedFile("corvane.tab", Path(__file__).with_suffix(".tab").read_bytes())
    play.do(import_sector, file=survey, name="Corvane Reach")
    return dict(play.look().query(World).values_list("name", "pk"))
