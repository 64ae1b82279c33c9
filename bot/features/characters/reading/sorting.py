"""Sort entries into ratings, tracks and details. Leave unread whatever would take a guess."""

import re
from collections import defaultdict
from collections.abc import Sequence

from bot.features.characters.reading.lexicon import PART_WORDS, Lexicon, Role
from bot.features.characters.reading.parts import (
    USUAL_LIMITS,
    with_parts_joined,
    with_records_joined,
)
from bot.features.characters.reading.values import (
    Detail,
    Figures,
    Rated,
    Reading,
    SheetEntry,
    Unread,
    figures_in,
)
from bot.features.tracks.trackers import MAX_POINTS, is_counter
from bot.table.character import MAX_DETAILS, MAX_RATING
from bot.table.games import name_list, trait_key
from bot.table.text import MAX_NAME, MAX_NOTE, clean, shorten, unquote

NUMBER_WORDS = name_list("zero, one, two, three, four, five, six, seven, eight, nine, ten")
TRACKS = Role.TRACK | Role.RATED_TRACK


class Sorter:
    """A sorter makes a `Reading` of entries, and notes the figures stored and what is unread."""

    def __init__(self, entries: Sequence[SheetEntry], lexicon: Lexicon) -> None:
        self._lexicon, self.reading = lexicon, Reading()
        self.stored: set[int] = set()
        self.unread: list[Unread] = []
        self._labels: dict[str, str] = {}
        joined = with_parts_joined(with_records_joined(entries, lexicon), lexicon)
        whole = [self._with_number_words(entry) for entry in joined]
        rated = [entry for entry in whole if isinstance(entry, Rated)]
        details = [entry for entry in whole if isinstance(entry, Detail)]
        self.unread += [entry for entry in whole if isinstance(entry, Unread)]
        self._given = {trait_key(entry.name) for entry in rated}
        self._usual = lexicon.traits_of_likeliest_game(entry.name for entry in rated)
        self._has_prose = any(each.is_prose for each in self.unread) or any(
            not lexicon.role(each.label) or len(each.text) > MAX_NAME for each in details
        )
        self._are_out_of_five = any(
            x.out_of == 5
            and lexicon.role(x.name) in Role.TRAIT | Role.CORE
            and lexicon.role(x.name)
            for x in rated
        )
        for mentions in self._by_trait(sorted(rated, key=lambda x: x.is_in_passing)).values():
            self._rate(mentions)
        for detail in sorted(details, key=lambda each: not lexicon.role(each.label)):
            self._describe(detail)

    def _with_number_words(self, entry: SheetEntry) -> SheetEntry:
        is_a_traits = isinstance(entry, Detail) and self._lexicon.role(entry.label) & Role.TRAIT
        if isinstance(entry, Detail) and is_a_traits and entry.text.lower() in NUMBER_WORDS:
            return Rated(entry.label, NUMBER_WORDS.index(entry.text.lower()))
        return entry

    # Ratings

    def _by_trait(self, rated: Sequence[Rated]) -> dict[str, list[Rated]]:
        """Gather the mentions of each trait. `Crafts (Wood)` and `Crafts (Metal)` are two."""
        named = _with_levels_in_passing([each._replace(name=self._name(each)) for each in rated])
        notes: dict[str, set[str]] = defaultdict(set)
        for entry in named:
            notes[trait_key(entry.name)] |= set() if entry.is_in_passing else {_note(entry)}
        gathered = defaultdict(list)
        for entry, given in zip(named, rated, strict=True):
            role, others = (
                self._lexicon.role(entry.name),
                notes[trait_key(entry.name)] - {_note(entry)},
            )
            is_one_of_several = (
                others and not role & (Role.CORE | TRACKS) and (entry.is_bracketed or any(others))
            )
            if entry.note and (is_one_of_several or (entry.is_bracketed and not role)):
                figures = entry.figures | entry.note.figures
                entry = entry._replace(
                    name=f"{entry.name} ({_note(entry)})", note=None, figures=figures
                )
            is_own_name = not given.is_exact and trait_key(entry.name) == trait_key(given.name)
            if is_own_name and (not self._lexicon.role(entry.name) or role & Role.TRACK):
                self.reading.may_be_short.add(entry.name)  # such as Blood, for Blood Pool
            gathered[trait_key(entry.name)].append(entry)
        return gathered

    def _name(self, entry: Rated) -> str:
        whole = self._lexicon.short.get(trait_key(entry.name))
        if entry.is_exact:
            return entry.name
        return (
            whole
            if whole and trait_key(whole) not in self._given
            else self._lexicon.spelling(entry.name)
        )

    def _rate(self, mentions: Sequence[Rated]) -> None:
        """Store a trait if its mentions agree. One in passing counts only if there is no other."""
        name, role = mentions[0].name, self._lexicon.role(mentions[0].name)
        usable = [each for each in mentions if self._is_usable(each, role)]
        firm = [each for each in usable if not each.is_in_passing] or usable
        if trait_key(name) in self._lexicon.highest and any(each.value > 5 for each in firm):
            firm = [each for each in firm if each.value > 5]
        entry = max(firm, key=lambda each: (each.out_of is not None, bool(each.note)), default=None)
        is_stored = False
        if entry and all(_agree(entry, other) for other in firm):
            is_a_track = entry.out_of is not None and not self._is_out_of_a_limit(entry, role)
            is_stored = self._track(entry, role) if is_a_track else self._trait(entry, role)
        for each in mentions:
            if entry and is_stored and _agree(entry, each):
                self.stored |= each.figures
            else:
                figures = each.value if each.out_of is None else f"{each.value}/{each.out_of}"
                self.unread.append(Unread(f"{name} {figures}", each.figures))

    def _is_usable(self, entry: Rated, role: Role) -> bool:
        is_stray = entry.is_stray or entry.name.lower() in PART_WORDS
        is_unusual = trait_key(entry.name) not in self._usual
        is_doubtful = is_unusual and (
            (self._has_prose and is_stray) or (entry.is_in_passing and not role)
        )
        is_a_total = role & Role.HEADING and not role & Role.TAKES_RATING and self._has_prose
        return _is_name(entry.name) and role != Role.UNKEPT and not (is_doubtful or is_a_total)

    def _is_out_of_a_limit(self, entry: Rated, role: Role) -> bool:
        """Tell whether a pair of figures is a rating, as in Strength 2/5, and not a track."""
        if role & TRACKS or entry.is_exact:
            return False
        is_among_ratings = entry.heading and trait_key(entry.heading) not in ("tracks", "pools")
        return bool(
            role & Role.TRAIT or (entry.out_of == 5 and (is_among_ratings or self._are_out_of_five))
        )

    def _trait(self, entry: Rated, role: Role) -> bool:
        if abs(entry.value) > MAX_RATING:
            is_a_count = is_counter(entry.name) and entry.out_of is None and not entry.is_signed
            return is_a_count and self._track(entry._replace(out_of=MAX_POINTS), role)
        if _may_be_either_figure(entry):
            return False
        name, reading = entry.name, self.reading
        reading.traits[name] = entry.value
        reading.signed |= {name} if entry.is_signed else set()
        if entry.note and _is_name(note := _note(entry), in_pools=False):
            reading.specialties[name] = note
            self.stored |= entry.note.figures
        elif entry.out_of is not None and not entry.value <= entry.out_of in USUAL_LIMITS:
            reading.specialties[name] = f"written {entry.value}/{entry.out_of}"
        if entry.heading and not role and self._lexicon.is_a_games_heading(entry.heading):
            reading.headings[name] = entry.heading
        return True

    def _track(self, entry: Rated, role: Role) -> bool:
        left, most = entry.value, entry.out_of or 0
        if role & Role.RATED_TRACK and not entry.is_overfull:
            left, most = sorted((left, most))
        if not (0 <= left <= most or entry.is_overfull) or not 0 < most <= MAX_POINTS:
            return False
        self.reading.tracks[entry.name] = left, most
        return True

    # Details

    def _describe(self, entry: Detail) -> None:
        label = self._labels.get(trait_key(entry.label), self._lexicon.spelling(entry.label))
        details, text, role = self.reading.details, clean(entry.text), self._lexicon.role(label)
        if trait_key(text) == trait_key(label):  # as in `Talents: TALENTS`
            return
        needs_rating = role & Role.CORE or (role & Role.TAKES_RATING and figures_in(entry.words))
        is_anothers = (label in details and not role & Role.LIST) or (
            entry.heading and label == "Name" and self._lexicon.role(entry.heading) & ~Role.HEADING
        )
        has_room = label in details or len(details) < MAX_DETAILS
        if (
            (needs_rating and not role & Role.DETAIL)
            or is_anothers
            or not (_is_name(label, in_pools=False) and has_room and text)
        ):
            self.unread.append(Unread(f"{label}: {text}", figures_in(entry.words)))
            return
        text = f"{details[label]}, {text}" if label in details else text
        details[label], self._labels[trait_key(label)] = shorten(text, MAX_NOTE), label
        if len(text) > MAX_NOTE:
            self.unread.append(Unread(f"{label}, past its first {MAX_NOTE} characters"))
        self.stored |= _figures_within(entry, len(text) - MAX_NOTE)


def _with_levels_in_passing(rated: Sequence[Rated]) -> list[Rated]:
    """Mark `Auspex 1 - Keen Senses` as a mention in passing, on a sheet that has `Auspex 3`."""
    bare = {trait_key(x.name): x.value for x in rated if not (x.note or x.is_in_passing)}

    def is_a_level(entry: Rated) -> bool:
        is_lower = entry.value < bare.get(trait_key(entry.name), entry.value)
        return is_lower and entry.note is not None and not entry.is_bracketed

    return [each._replace(is_in_passing=True) if is_a_level(each) else each for each in rated]


def _may_be_either_figure(entry: Rated) -> bool:
    """Tell whether the rating may be the second figure, as in `Glory 0/7` or `Honor 1/3`."""
    if entry.out_of is None or entry.out_of in USUAL_LIMITS or entry.value >= entry.out_of:
        return False
    return not entry.value or entry.out_of < min(USUAL_LIMITS)


def _figures_within(entry: Detail, cut: int) -> Figures:
    """Return the figures of a detail but for those in the last `cut` characters."""
    words = list(entry.words)
    while words and cut > 0:
        cut -= len(words.pop().text)
    return figures_in(words)


def _note(entry: Rated) -> str:
    return re.sub(r"(?i)^spec\w*[.:] ?", "", unquote(entry.note.text)[0]) if entry.note else ""


def _agree(entry: Rated, other: Rated) -> bool:
    """Tell whether two mentions say the same. Willpower 6 agrees with Willpower 4/6."""
    if other.out_of is None:
        return other.value in (entry.value, entry.out_of)
    return (other.value, other.out_of) == (entry.value, entry.out_of)


def _is_name(name: str, *, in_pools: bool = True) -> bool:
    """Tell whether a name can be stored. In a pool, +, @ and # would have a meaning."""
    is_visible = 0 < len(name) <= MAX_NAME and any(map(str.isalpha, name)) and name == clean(name)
    return is_visible and not (in_pools and re.search("[+@#]", name))
