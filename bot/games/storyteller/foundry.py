"""An actor exported from Foundry's WoD20 system, as a plain map of a sheet.

The shapes are those of JohanFalt/Foundry_WoD20 7.2. Its older actor types keep everything under
`system`, and its `PC` keeps Abilities and Advantages as items.
"""

import re
from collections.abc import Mapping
from typing import Any

from bot.table.vocabulary import key, name_list

DETAILS = name_list(
    "concept, nature, demeanor, clan, sect, sire, breed, auspice, tribe, affiliation, kith, court"
)
POINTS = ("bloodpool", "quintessence", "paradox", "pathos")
HEADINGS = {
    "discipline": "Disciplines",
    "disciplinepath": "Paths",
    "background": "Backgrounds",
    "art": "Arts",
    "realms": "Realms",
    "talentsecondability": "Talents",
    "skillsecondability": "Skills",
    "knowledgesecondability": "Knowledges",
}
LISTS = {"merit": "Merits", "flaw": "Flaws", "gift": "Gifts", "rite": "Rites"}


def read_actor(actor: Any) -> dict[str, Any] | None:
    system = _map(_map(actor).get("system") or _map(actor).get("data"))
    if "strength" not in _map(system.get("attributes")):
        return None
    bio = system | _map(system.get("bio"))
    bio |= {name: _map(x).get("value") for name, x in _map(bio.get("splatfields")).items()}
    sheet: dict[str, Any] = {"name": actor.get("name")}
    sheet |= {name: _named(bio[name]) for name in DETAILS if bio.get(name)}
    is_vampire = actor.get("type") == "Vampire" or "generation" in _map(bio.get("splatfields"))
    if is_vampire:
        sheet["generation"] = bio.get("generation")
    for group in ("attributes", "abilities", "spheres"):
        for name, trait in _map(system.get(group)).items():
            if _map(trait).get("isvisible") is not False or group != "attributes":
                sheet |= _trait("crafts" if name == "craft" else name, _map(trait), group)
    advantages = _map(system.get("advantages"))
    apart = {name: system.get(name) for name in POINTS if name in system}
    settings = _map(system.get("settings"))
    for name, advantage in (advantages | _map(advantages.get("virtues")) | apart).items():
        if settings.get(f"has{name}") is not False:
            sheet |= _advantage(name, _map(advantage))
    items = actor.get("items")
    for item in map(_map, items if isinstance(items, list) else ()):
        _add_item(sheet, item)
    return sheet


def _map(part: Any) -> dict[str, Any]:
    return part if isinstance(part, dict) else {}


def _named(label: Any) -> str:
    """`wod.bio.vampire.brujah` is a key of the system's translations."""
    text = str(label)
    return text.rpartition(".")[2].capitalize() if text.startswith("wod.") else text


def _trait(name: str, trait: Mapping[str, Any], group: str = "") -> dict[str, Any]:
    if trait.get("value") in (None, 0, "0") and group != "attributes":
        return {}
    return {name: {"value": trait.get("value"), "specialty": trait.get("speciality")}}


def _advantage(name: str, advantage: Mapping[str, Any]) -> dict[str, Any]:
    rating, left = advantage.get("permanent"), advantage.get("temporary")
    if key(name) in POINTS:
        return {name: {"current": left, "max": advantage.get("max")}} if left is not None else {}
    label = str(advantage.get("label"))
    if re.search(r"\.(path|virtue)\.", label):  # Conviction is kept under `conscience`.
        name, left = advantage.get("custom") or _named(label), None
        name = (
            f"Path of {name}" if ".path." in label and name == _named(label) != "Humanity" else name
        )
    return {str(name): {"permanent": rating, "temporary": left}} if rating else {}


def _add_item(sheet: dict[str, Any], item: Mapping[str, Any]) -> None:
    name, system = _named(item.get("name")), _map(item.get("system") or item.get("data"))
    kind = str(system.get("type")).rpartition(".")[2]
    if item.get("type") == "Advantage":
        is_used = _map(system.get("settings")).get("usetemporary", True)
        sheet |= _advantage(name, system if is_used else system | {"temporary": None})
    elif item.get("type") in ("Ability", "Sphere", "Realm"):
        sheet |= _trait(name, system)
    elif kind in HEADINGS:
        value = system.get("value") or system.get("level")
        heading = HEADINGS[kind]
        sheet[heading] = _map(sheet.get(heading)) | _trait(name, system | {"value": value})
    elif kind in LISTS:
        sheet[LISTS[kind]] = ", ".join(filter(None, [str(sheet.get(LISTS[kind], "")), name]))
