"""Read an actor exported from Foundry's WoD20 system into a plain map of a sheet.

The shapes are those of JohanFalt/Foundry_WoD20, up to 7.2. Its older actor types keep everything
under `system`, and its `PC` keeps Abilities and Advantages as items. The file comes from a user,
so any part of it may be missing or of the wrong type.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bot.table.games import Export, name_list, trait_key
from bot.table.text import clean, shorten

DETAILS = name_list(
    "concept, nature, demeanor, clan, sect, sire, breed, auspice, tribe, affiliation, kith, court"
)
TRAIT_GROUPS = ("attributes", "abilities", "spheres")
# Points that are spent and regained, which have a current value and a maximum.
TRACKS = ("bloodpool", "quintessence", "paradox", "pathos", "nightmare")
RENOWN = ("glory", "honor", "wisdom")
HEADINGS = {
    "discipline": "Disciplines",
    "disciplinepath": "Paths",
    "background": "Backgrounds",
    "art": "Arts",
    "realms": "Realms",
    "arcanoi": "Arcanoi",
    "talentsecondability": "Talents",
    "skillsecondability": "Skills",
    "knowledgesecondability": "Knowledges",
}
"""By the kind of a rated item, the heading that it goes under."""
LISTS = {"merit": "Merits", "flaw": "Flaws", "gift": "Gifts", "rite": "Rites"}
"""By the kind of an item that is only named, the list that it goes in."""
DAMAGE_KINDS = ("bashing", "lethal", "aggravated")
MAX_NOT_READ_LENGTH = 120
"""The most characters in the note about one item that was not read."""


def read_actor(actor: Any) -> Export | None:
    """Return an actor's sheet and wounds, or None if this JSON is no WoD20 actor."""
    system = _system_of(_as_dict(actor))
    if "strength" not in _as_dict(system.get("attributes")):
        return None

    sheet: dict[str, Any] = {"name": actor.get("name")}
    sheet |= _read_bio(actor, system)
    sheet |= _read_trait_groups(system)
    sheet |= _read_advantages(actor, system)
    not_read: list[str] = []
    items = actor.get("items")
    if isinstance(items, list):
        for item in items:
            _add_item(_as_dict(item), sheet, not_read)

    notes = [shorten(clean(text), MAX_NOT_READ_LENGTH) for text in not_read]
    return Export(sheet, left_out=notes, wounds=_read_wounds(system))


def _as_dict(value: Any) -> dict[str, Any]:
    """Return the value if it is a JSON object, and otherwise an empty one."""
    return value if isinstance(value, dict) else {}


def _as_number(value: Any) -> int:
    """Return a whole number of up to six digits, such as 3 or "-2". Anything else is 0."""
    if re.fullmatch(r"-?[0-9]{1,6}", str(value)):
        return int(value)
    return 0


def _system_of(document: Mapping[str, Any]) -> dict[str, Any]:
    """Return the game's own part of an actor or an item. Older exports call that `data`."""
    return _as_dict(document.get("system") or document.get("data"))


def _display_name(label: Any) -> str:
    """Turn a key of the system's translations, such as `wod.bio.vampire.brujah`, into a name."""
    text = str(label).removeprefix("Renown - ")  # The item for Glory is "Renown - Glory".
    if text.startswith("wod."):
        return text.split(".")[-1].capitalize()
    return text


def _read_wounds(system: Mapping[str, Any]) -> dict[str, int]:
    health = _as_dict(system.get("health"))
    damage = _as_dict(health.get("damage"))
    wounds = {}
    for kind in DAMAGE_KINDS:
        levels = _as_number(damage.get(kind))
        if levels > 0:
            wounds[kind] = levels
    return wounds


def _read_bio(actor: Mapping[str, Any], system: dict[str, Any]) -> dict[str, Any]:
    """Return the details, such as the clan, and a vampire's Generation."""
    # A detail may stand in `system`, in its `bio`, or among that bio's `splatfields`, which are
    # the fields for one kind of creature, such as a vampire.
    bio = system | _as_dict(system.get("bio"))
    splat_fields = _as_dict(bio.get("splatfields"))
    for name, field in splat_fields.items():
        bio[name] = _as_dict(field).get("value")
    # If "custom" was picked from a list, Foundry keeps the player's own text under `custom`.
    for name, own_text in _as_dict(system.get("custom")).items():
        picked = _display_name(bio.get(name))
        if trait_key(picked) == "custom":
            bio[name] = own_text

    entries: dict[str, Any] = {name: _display_name(bio[name]) for name in DETAILS if bio.get(name)}

    is_vampire = actor.get("type") == "Vampire" or "generation" in splat_fields
    generation = _as_number(bio.get("generation"))
    if is_vampire and generation:
        generation_field = _as_dict(splat_fields.get("generation"))
        # Foundry keeps any reduction of the Generation in a separate field.
        lowered_by = generation_field.get("mod") or system.get("generationmod")
        entries["generation"] = generation - _as_number(lowered_by)
    return entries


def _read_trait_groups(system: Mapping[str, Any]) -> dict[str, Any]:
    """Return the actor's visible Attributes, and its Abilities and Spheres that are above 0."""
    entries: dict[str, Any] = {}
    for group in TRAIT_GROUPS:
        is_attribute = group == "attributes"
        for name, trait in _traits_in(_as_dict(system.get(group))):
            if is_attribute and trait.get("isvisible") is False:
                continue
            entries |= _read_trait(name, trait, keep_zero=is_attribute)
    return entries


def _traits_in(group: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield a group's traits. Older actors split Abilities into `talent`, `skill` and so on."""
    for name, trait_or_subgroup in group.items():
        if _is_trait(trait_or_subgroup):
            yield name, trait_or_subgroup
            continue
        for inner_name, trait in _as_dict(trait_or_subgroup).items():
            if _is_trait(trait):
                yield inner_name, trait


def _is_trait(value: Any) -> bool:
    return isinstance(value, dict) and "value" in value


def _read_trait(name: str, trait: Mapping[str, Any], *, keep_zero: bool = False) -> dict[str, Any]:
    """Return a trait's entry for the sheet, or no entry if it is 0 and not `keep_zero`."""
    dots = trait.get("value")
    if not _as_number(dots) and not keep_zero:
        return {}
    if trait_key(name) == "craft":  # Foundry's name for the Ability that our sheets call Crafts.
        name = "Crafts"
    return {name: {"value": dots, "specialty": trait.get("speciality")}}


def _read_advantages(actor: Mapping[str, Any], system: Mapping[str, Any]) -> dict[str, Any]:
    """Return the Advantages, Virtues, Renown and tracks that an older actor has switched on."""
    settings = _as_dict(system.get("settings"))
    advantages = _as_dict(system.get("advantages"))
    virtues = _as_dict(advantages.get("virtues"))
    renown = _as_dict(system.get("renown"))
    tracks = {name: system[name] for name in TRACKS if name in system}
    is_mage = actor.get("type") == "Mage"

    entries: dict[str, Any] = {}
    all_advantages = advantages | virtues | renown | tracks
    for name, advantage in all_advantages.items():
        switch = "hasvirtue" if name in virtues else f"has{name}"  # such as `haswillpower`
        is_switched_on = settings.get(switch) is not False  # A missing switch counts as on.
        is_always_on = is_mage and name in ("quintessence", "paradox")
        if is_switched_on or is_always_on:
            entries |= _read_advantage(name, _as_dict(advantage))
    if _as_number(renown.get("rank")):
        entries["rank"] = renown["rank"]
    return entries


def _read_advantage(name: str, advantage: Mapping[str, Any]) -> dict[str, Any]:
    """Return an Advantage's entry for the sheet, or no entry if it has no figure.

    `permanent` is its rating, and `temporary` is its present points, or None if it has no track.
    """
    permanent = advantage.get("permanent")
    temporary = advantage.get("temporary")
    if trait_key(name) in TRACKS:
        if temporary is None:
            return {}
        return {name: {"current": temporary, "max": advantage.get("max")}}

    if not permanent:
        return {}
    label = str(advantage.get("label"))
    if ".path." in label or ".virtue." in label:  # As in `wod.advantages.virtue.conviction`.
        # The key of a Path or a Virtue may not be its name: Conviction is kept under `conscience`.
        true_name = _path_or_virtue_name(label, advantage.get("custom"))
        return {true_name: {"permanent": permanent, "temporary": None}}  # It has no points.
    if trait_key(name) in RENOWN and not temporary:  # Renown at 0 temporary points gets no track.
        return {name: {"permanent": permanent, "temporary": None}}
    return {name: {"permanent": permanent, "temporary": temporary}}


def _path_or_virtue_name(label: str, custom_name: Any) -> str:
    """Return the player's own name for it, or else one such as "Courage" or "Path of Night"."""
    name = _display_name(label)
    is_renamed_by_player = custom_name and custom_name != name
    if is_renamed_by_player:
        return str(custom_name)
    if ".path." in label and name != "Humanity":
        return f"Path of {name}"
    return name


def _add_item(item: Mapping[str, Any], sheet: dict[str, Any], not_read: list[str]) -> None:
    """Put an item in its place on the sheet, or else list it in `not_read`."""
    name = _display_name(item.get("name"))
    system = _system_of(item)
    # An item has a broad type, such as Armor, and may have a finer kind, such as discipline.
    item_type = str(item.get("type"))
    kind = str(system.get("type")).split(".")[-1]  # `wod.types.discipline` gives `discipline`.

    if item_type == "Advantage":
        settings = _as_dict(system.get("settings"))
        has_points_to_spend = settings.get("usetemporary", True)
        advantage = system if has_points_to_spend else system | {"temporary": None}
        sheet |= _read_advantage(name, advantage)
    elif item_type in ("Ability", "Sphere", "Realm"):
        sheet |= _read_trait(name, system)
    elif kind in HEADINGS:
        dots = system.get("value") or system.get("level")  # A Background has a `level`.
        entry = _read_trait(name, system | {"value": dots})
        heading = HEADINGS[kind]
        earlier_entries = _as_dict(sheet.get(heading))
        if name in earlier_entries:  # An actor may have Allies twice, but a sheet only once.
            not_read.append(f"{name} {dots}")
        else:
            sheet[heading] = earlier_entries | entry
    elif kind in LISTS:
        _add_to_list(sheet, LISTS[kind], name)
    elif item_type == "Armor" and system.get("isequipped"):
        soak = _as_dict(system.get("soak"))
        # Foundry rates armour against each kind of damage, but a sheet has only one rating.
        rating = _as_number(soak.get("lethal"))
        sheet["armor"] = _as_number(sheet.get("armor")) + rating
    elif item_type.endswith("Weapon"):
        not_read.append(_weapon_advice(name, system))
    else:
        not_read.append(name)


def _add_to_list(sheet: dict[str, Any], heading: str, name: str) -> None:
    """Add a name to a list such as Merits, which is one text with commas."""
    names = str(sheet.get(heading, ""))
    if names and name:
        names += ", "
    sheet[heading] = names + name


def _weapon_advice(name: str, system: Mapping[str, Any]) -> str:
    """Point to `/macro set`, with the macro that would roll the weapon if it has the figures."""
    attack = _as_dict(system.get("attack"))
    damage = _as_dict(system.get("damage"))
    attack_pool = _written_sum(attack.get("attribute"), attack.get("ability"))
    damage_dice = _written_sum(damage.get("attribute"), damage.get("bonus"))
    if not attack_pool or not damage_dice:
        return f"{name}: see /macro set"

    damage_kind = damage.get("type") or ""
    difficulty = system.get("difficulty")
    if difficulty:
        attack_pool += f" @{difficulty}"
    macro = f"{attack_pool} damage {damage_dice} {damage_kind}"
    return f"{name}: see /macro set, with {macro}"


def _written_sum(*terms: Any) -> str:
    """Write a sum such as `strength+2`, without the terms that are empty or 0."""
    return "+".join(str(term) for term in terms if term)
