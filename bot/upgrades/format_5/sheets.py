"""Rename the traits on sheets, and in their tracks, boosts and macros, as release 2.0 has them.

A trait is a fixed rating. A track is a pool of points, with some `left` out of its `most`; a
character's tracks are listed under `points`. A Keeper is a character in the heist game, whose
Stress and Edge become tracks, so any trait of theirs with either name has to be renamed.
"""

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
STRESS_AND_EDGE = ("stress", "edge")
LETTER = r"[^\W\d]"  # A word character that is no digit, in any alphabet.
# Either word as a whole term of a pool, as in "edge+2".
STRESS_OR_EDGE_TERM = re.compile(
    r"(?<!\w)"  # not the end of a word, as in "Knowledge"
    rf"(?<!{LETTER} )"  # not after a letter and a space, as in "Razor Edge"
    r"(?:stress|edge)\b",
    re.IGNORECASE,
)

FIELDS_KEYED_BY_TRAIT = ("traits", "specialties", "headings")
# Any word that already says what kind of creature a character is.
CREATURE = re.compile(
    r"\b(?:spirit|vampire|kindred|werewolf|garou|ghoul|mortal|mage|human)\b", re.IGNORECASE
)

TEMPORARY_RAGE = "temporaryrage"

MAX_DETAILS = 30
MAX_DETAIL_LENGTH = 300
MAX_RAGE = 10
MAX_MACRO_LENGTH = 500


def key_of(name: str) -> str:
    """Return the form in which names are compared: "Self-Control" becomes "selfcontrol"."""
    return re.sub(r"[\s_-]", "", name).casefold()


def other_name(name: str, taken: Collection[str]) -> str:
    """Return a new name for a Stress or an Edge, since the heist game's tracks take those names.

    "Stress" becomes "Other Stress", or if that is taken "Other Stress 2", and so on.
    """
    taken_keys = {key_of(taken_name) for taken_name in taken}
    new_name = f"Other {name}"
    number = 1
    while key_of(new_name) in taken_keys:
        number += 1
        new_name = f"Other {name} {number}"
    return new_name


class Sheets:
    """Renames the traits in each character's trackers: their sheet, tracks, boosts and macros.

    A `holder` is the string that identifies the character whose tracker it is.
    """

    def __init__(self, trackers: Sequence[Json]) -> None:
        self._ratings: dict[str, dict[str, int]] = defaultdict(dict)
        """By holder, and then by the key of a name: each trait's rating or track's maximum."""
        self._keepers: set[str] = set()
        self._holders_of_temporary_rage: set[str] = set()
        for tracker in trackers:
            if tracker.get("holder"):
                self._learn_from(tracker, tracker["holder"]["key"])

    def _learn_from(self, tracker: Json, holder: str) -> None:
        if tracker["kind"] == "track":  # The old kind that held a Keeper's Stress and Edge.
            self._keepers.add(holder)
        # A track's maximum wins over a trait of the same name, whichever comes first.
        for name, rating in tracker.get("traits", {}).items():
            self._ratings[holder].setdefault(key_of(name), rating)
        for track in tracker.get("points", []):
            key = key_of(track["name"])
            self._ratings[holder][key] = track["most"]
            if key == TEMPORARY_RAGE:
                self._holders_of_temporary_rage.add(holder)

    def respell(self, tracker: Json) -> Json:
        """Return a sheet, tracks, boosts or macros with the new names. Leave any other as it is."""
        if not tracker.get("holder"):
            return tracker
        holder = tracker["holder"]["key"]
        match tracker["kind"]:
            case "character" | "npc":
                sheet = self._respell_traits(tracker, holder)
                sheet = self._with_creature(sheet, holder)
                return self._without_rage(sheet, holder)
            case "tracks":
                tracks = [self._respell_track(track, holder) for track in tracker["points"]]
                return tracker | {"points": self._with_one_rage(tracks, holder)}
            case "boosts":
                boosts = [self._respell_boost(boost, holder) for boost in tracker["boosts"]]
                return tracker | {"boosts": boosts}
            case "macros":
                rolls = {}
                for name, roll in tracker.get("rolls", {}).items():
                    rolls[name] = self._respell_roll(roll, holder)
                return tracker | {"rolls": rolls}
        return tracker

    def _whole_name(self, name: str, holder: str) -> str:
        """Spell out a short name such as `Str`, unless the character also has `Strength`.

        It also stays if they have another short name of that trait, as with `Sta` and `Stam`.
        """
        key = key_of(name)
        whole_name = WHOLE_NAMES.get(key)
        if whole_name is None:
            return name
        other_spellings = {short for short, whole in WHOLE_NAMES.items() if whole == whole_name}
        other_spellings.add(key_of(whole_name))
        other_spellings.discard(key)
        if any(spelling in self._ratings[holder] for spelling in other_spellings):
            return name
        return whole_name

    def _new_name(self, name: str, holder: str) -> str:
        """Return a trait's new name: "Strength" for Str, or "Other Edge" for a Keeper's Edge."""
        ratings = self._ratings[holder]
        key = key_of(name)
        # A macro or a boost may name an Edge that the character does not have.
        has_trait_or_track = key in ratings
        if holder in self._keepers and key in STRESS_AND_EDGE and has_trait_or_track:
            return other_name(name, taken=ratings)
        return self._whole_name(name, holder)

    def _respell_track(self, track: Json, holder: str) -> Json:
        """Spell out a short name. A Keeper's Stress or Edge track is renamed in `stress.py`."""
        return track | {"name": self._whole_name(track["name"], holder)}

    def _respell_boost(self, boost: Json, holder: str) -> Json:
        changes = {}
        for name, amount in boost["changes"].items():
            changes[self._new_name(name, holder)] = amount
        return boost | {"changes": changes}

    def _respell_roll(self, roll: str, holder: str) -> str:
        """Use the new name of a Stress or an Edge in a macro's roll, unless that makes it too long.

        A short name such as `str` is left as it is, since a roll can still use it.
        """

        def rename_term(term: re.Match[str]) -> str:
            return self._new_name(term.group(), holder)

        new_roll = STRESS_OR_EDGE_TERM.sub(rename_term, roll)
        if len(new_roll) > MAX_MACRO_LENGTH:
            return roll
        return new_roll

    def _respell_traits(self, sheet: Json, holder: str) -> Json:
        new_names = {name: self._new_name(name, holder) for name in sheet.get("traits", {})}
        new_sheet = dict(sheet)
        for field in FIELDS_KEYED_BY_TRAIT:
            if field in sheet:
                new_sheet[field] = _with_keys_renamed(sheet[field], new_names)
        return new_sheet

    def _with_creature(self, sheet: Json, holder: str) -> Json:
        """Replace the trait `Vampire`, rated 1 or 0, with a detail such as "Creature: vampire".

        A sheet's `details` are lines of text, by their labels.
        """
        vampire_trait = _find_name("vampire", sheet.get("traits", {}))
        if vampire_trait is None:
            return sheet
        details = sheet.get("details", {})
        label = _find_name("creature", details) or "Creature"
        if label not in details and len(details) >= MAX_DETAILS:
            return sheet  # There is no room. The bot will ask which creature the character is.

        text = details.get(label, "")
        if not CREATURE.search(text):
            is_vampire = sheet["traits"][vampire_trait] > 0
            creature = self._guess_creature(holder, is_vampire=is_vampire)
            text = f"{creature}, {text}" if text else creature
            text = text[:MAX_DETAIL_LENGTH]
        new_sheet = _without_trait(sheet, vampire_trait)
        new_sheet["details"] = details | {label: text}
        return new_sheet

    def _guess_creature(self, holder: str, *, is_vampire: bool) -> str:
        """Guess from the traits. A spirit has a werewolf's Rage and Gnosis, and Essence too."""
        if is_vampire:
            return "vampire"
        rated_traits = {key for key, rating in self._ratings[holder].items() if rating > 0}
        if "rage" in rated_traits and "essence" in rated_traits:
            return "spirit"
        if "rage" in rated_traits and "gnosis" in rated_traits:
            return "werewolf"
        return "mortal"

    def _with_one_rage(self, tracks: list[Json], holder: str) -> list[Json]:
        """Merge the track Temporary Rage and the rating of Rage into one track, Rage.

        The rating becomes the track's `most`. If the character has more points than that, the track
        also gets a `ceiling`, up to which it may be overfilled. A `ceiling` of 0 means none.
        """
        tracks_by_key = {key_of(track["name"]): track for track in tracks}
        rating = self._ratings[holder].get("rage", 0)
        if TEMPORARY_RAGE not in tracks_by_key or rating < 1:
            return tracks

        points_left = tracks_by_key[TEMPORARY_RAGE]["left"]
        rage = {"name": "Rage", "left": points_left, "most": rating, "ceiling": 0}
        if points_left > rating:
            rage["ceiling"] = max(points_left, MAX_RAGE)  # Points past the usual limit are kept.
        rage_keys = ("rage", TEMPORARY_RAGE)
        other_tracks = [track for track in tracks if key_of(track["name"]) not in rage_keys]
        return [*other_tracks, rage]

    def _without_rage(self, sheet: Json, holder: str) -> Json:
        """Remove the trait Rage from the sheet, if `_with_one_rage` makes a track of it."""
        rage_trait = _find_name("rage", sheet.get("traits", {}))
        if rage_trait is None or holder not in self._holders_of_temporary_rage:
            return sheet
        has_become_track = self._ratings[holder]["rage"] > 0
        if has_become_track:
            return _without_trait(sheet, rage_trait)
        return sheet


def _find_name(key: str, names: Collection[str]) -> str | None:
    """Return the first of the names that has this key, as it is spelt there."""
    for name in names:
        if key_of(name) == key:
            return name
    return None


def _with_keys_renamed(values: Json, new_names: dict[str, str]) -> Json:
    return {new_names.get(name, name): value for name, value in values.items()}


def _without_trait(sheet: Json, trait: str) -> Json:
    """Return a copy of the sheet without the trait's rating, specialty and heading."""
    new_sheet = dict(sheet)
    for field in FIELDS_KEYED_BY_TRAIT:
        if field in sheet:
            values = sheet[field]
            new_sheet[field] = {name: value for name, value in values.items() if name != trait}
    return new_sheet
