from dataclasses import dataclass

from campaigns.core.rules import rule

_DIGIT = {"min_value": 0, "max_value": 33}
FUEL = {"section": "Fuel along a route", "used_if": "worlds.traveller_terms"}
IMPORTS = {"section": "Imported planets"}


@dataclass(frozen=True)
class WorldRules:
    traveller_terms: bool = rule(
        "Show Traveller's world data", "Profiles, zones and trade codes. Switched off, they are folded away."
    )
    hexes: bool = rule("Worlds lie on a hex map", "Switched off, a world's hex is folded away.")
    lanes: bool = rule("Offer lanes between worlds", "Switched off, they show only if there are some.")
    fuel_starports: list[str] = rule(
        "Starports that sell fuel",
        "For routes that stop only where fuel can be had. A gas giant always serves.",
        ours=True,
        child_kwargs={"min_length": 1, "max_length": 1},
        style=FUEL,
    )
    fuel_from_seas: bool = rule("Ships can refuel from seas and ice", ours=True, style=FUEL)
    swn_tech: dict[str, int] = rule(
        "Sectors Without Number: tech levels",
        "The tech level that an imported planet gets.",
        ours=True,
        child_kwargs=_DIGIT,
        style={"columns": ("In the file", "Tech level"), **IMPORTS},
    )
    swn_population: dict[str, int] = rule(
        "Sectors Without Number: populations",
        "The population digit, a power of ten, that an imported planet gets.",
        ours=True,
        child_kwargs=_DIGIT,
        style={"columns": ("In the file", "Population"), **IMPORTS},
    )
