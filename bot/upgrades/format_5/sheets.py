"""Respell on a sheet, its tracks, boosts and macros what earlier releases stored in other ways."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from bot.upgrades import Json

WHOLE_NAMES = {
    "str": "Strength",
    "dex": "Dexterity",
    "sta": "Stamina",
    "stam": "Stamina",
    "cha": "Charisma",
    "char": "Charisma",
    "man": "Manipulation",
    "manip": "Manipulation",
    "app": "Appearance",
    "per": "Perception",
    "perc": "Perception",
    "int": "Intelligence",
    "wit": "Wits",
    "wp": "Willpower",
    "bp": "Blood Pool",
    "gen": "Generation",
    "quint": "Quintessence",
    "selfctrl": "Self-Control",
    "coins": "Coin",
}
OF_A_KEEPER = ("stress", "edge")
# As a whole term of a pool, and not the end of a name such as Razor Edge.
STRESS_OR_EDGE = re.compile(r"(?i)(?<!\w)(?<![^\W\d] )(?:stress|edge)\b")
BY_TRAIT = ("traits", "specialties", "headings")
CREATURE = re.compile(r"(?i)\b(?:spirit|vampire|kindred|werewolf|garou|ghoul|mortal|mage|human)\b")
MAX_DETAILS = 30
MAX_DETAIL = 300
MAX_RAGE = 10
MAX_MACRO = 500


def key_of(name: str) -> str:
    """Return the form in which names are compared."""
    return re.sub(r"[\s_-]", "", name).casefold()


def other_name(name: str, taken: Collection[str]) -> str:
    """Name a Stress or an Edge that must make way for the heist's."""
    taken_keys = set(map(key_of, taken))
    other = f"Other {name}"
    number = 1
    while key_of(other) in taken_keys:
        number += 1
        other = f"Other {name} {number}"
    return other


class Sheets:
    """Knows what each character has now, on their sheet and among their tracks."""

    def __init__(self, trackers: Sequence[Json]) -> None:
        self._ratings: dict[str, dict[str, int]] = defaultdict(dict)
        self._keepers: set[str] = set()
        self._with_temporary_rage: set[str] = set()
        for tracker in trackers:
            if tracker.get("holder"):
                self._learn(tracker, tracker["holder"]["key"])

    def _learn(self, tracker: Json, holder: str) -> None:
        if tracker["kind"] == "track":
            self._keepers.add(holder)
        for name, rating in tracker.get("traits", {}).items():
            self._ratings[holder].setdefault(key_of(name), rating)
        for points in tracker.get("points", []):
            self._ratings[holder][key_of(points["name"])] = points["most"]
            if key_of(points["name"]) == "temporaryrage":
                self._with_temporary_rage.add(holder)

    def tracker(self, tracker: Json) -> Json:
        """Return the tracker respelt, if it is a sheet or a part of one."""
        if not tracker.get("holder"):
            return tracker
        holder = tracker["holder"]["key"]
        match tracker["kind"]:
            case "character" | "npc":
                sheet = self._with_creature(self._respelt(tracker, holder), holder)
                return self._without_rage(sheet, holder)
            case "tracks":
                tracks = [self._with_whole_name(each, holder) for each in tracker["points"]]
                return tracker | {"points": self._with_one_rage(tracks, holder)}
            case "boosts":
                boosts = [self._respelt_boost(each, holder) for each in tracker["boosts"]]
                return tracker | {"boosts": boosts}
            case "macros":
                rolls = tracker.get("rolls", {}).items()
                respelt = {name: self._respelt_roll(roll, holder) for name, roll in rolls}
                return tracker | {"rolls": respelt}
        return tracker

    def _whole_name(self, name: str, holder: str) -> str:
        """Spell out a short name such as `Str`, unless the character has that trait twice."""
        whole = WHOLE_NAMES.get(key_of(name))
        if whole is None:
            return name
        spellings = [short for short, each in WHOLE_NAMES.items() if each == whole]
        others = {key_of(whole), *spellings} - {key_of(name)}
        if others & self._ratings[holder].keys():
            return name
        return whole

    def _with_whole_name(self, points: Json, holder: str) -> Json:
        return points | {"name": self._whole_name(points["name"], holder)}

    def _new_name(self, name: str, holder: str) -> str:
        """Return what a trait is called now."""
        ratings = self._ratings[holder]
        if holder in self._keepers and key_of(name) in ratings.keys() & OF_A_KEEPER:
            return other_name(name, ratings)
        return self._whole_name(name, holder)

    def _respelt_boost(self, boost: Json, holder: str) -> Json:
        changes = {self._new_name(name, holder): by for name, by in boost["changes"].items()}
        return boost | {"changes": changes}

    def _respelt_roll(self, roll: str, holder: str) -> str:
        """Have a macro roll the same trait as before. Short names still work, and stay."""
        respelt = STRESS_OR_EDGE.sub(lambda term: self._new_name(term[0], holder), roll)
        if len(respelt) > MAX_MACRO:
            return roll
        return respelt

    def _respelt(self, sheet: Json, holder: str) -> Json:
        names = {name: self._new_name(name, holder) for name in sheet.get("traits", {})}
        respelt = dict(sheet)
        for part in sheet.keys() & BY_TRAIT:
            respelt[part] = {names.get(name, name): value for name, value in sheet[part].items()}
        return respelt

    def _with_creature(self, sheet: Json, holder: str) -> Json:
        """Turn the trait `Vampire`, of 1 or 0, into the detail Creature."""
        trait = _spelling_of("vampire", sheet.get("traits", {}))
        if trait is None:
            return sheet
        details = sheet.get("details", {})
        label = _spelling_of("creature", details) or "Creature"
        if label not in details and len(details) >= MAX_DETAILS:
            return sheet  # The sheet's card then asks what they are.
        text = details.get(label, "")
        if not CREATURE.search(text):
            creature = self._creature(holder, is_vampire=sheet["traits"][trait] > 0)
            text = ", ".join(filter(None, [creature, text]))[:MAX_DETAIL]
        return _without_trait(sheet, trait) | {"details": details | {label: text}}

    def _creature(self, holder: str, *, is_vampire: bool) -> str:
        if is_vampire:
            return "vampire"
        rated = {key for key, rating in self._ratings[holder].items() if rating > 0}
        if rated >= {"essence", "rage"}:
            return "spirit"
        if rated >= {"rage", "gnosis"}:
            return "werewolf"
        return "mortal"

    def _with_one_rage(self, tracks: list[Json], holder: str) -> list[Json]:
        """Turn the track Temporary Rage into the points of Rage, which may now pass its rating."""
        by_key = {key_of(points["name"]): points for points in tracks}
        rating = self._ratings[holder].get("rage", 0)
        if "temporaryrage" not in by_key or rating < 1:
            return tracks
        left = by_key["temporaryrage"]["left"]
        rage = {"name": "Rage", "left": left, "most": rating, "ceiling": 0}
        if left > rating:
            rage["ceiling"] = max(left, MAX_RAGE)
        others = [x for x in tracks if key_of(x["name"]) not in ("rage", "temporaryrage")]
        return [*others, rage]

    def _without_rage(self, sheet: Json, holder: str) -> Json:
        """Take off the sheet a rating of Rage that has become a track."""
        trait = _spelling_of("rage", sheet.get("traits", {}))
        if trait and holder in self._with_temporary_rage and self._ratings[holder]["rage"] > 0:
            return _without_trait(sheet, trait)
        return sheet


def _spelling_of(key: str, names: Collection[str]) -> str | None:
    return next((name for name in names if key_of(name) == key), None)


def _without_trait(sheet: Json, trait: str) -> Json:
    left = dict(sheet)
    for part in sheet.keys() & BY_TRAIT:
        left[part] = {name: value for name, value in sheet[part].items() if name != trait}
    return left
