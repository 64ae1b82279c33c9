"""Apply changes to a sheet, and say what changed.

    edit = Edit(table, sheet)
    edit.remove_by_name("Dodge")
    edit.add(reading)
    edit.save()

A `Reading` is a parsed sheet. It has *traits* (`Brawl 2`), *details* (`Clan: Brujah`) and *tracks*,
which are pools of points (`Blood 9/10`, held as the pair `(9, 10)`). Its `skipped` lists text that
is reported as not read, and `doubtful` the ratings that the member is asked to confirm.
Names are compared by `trait_key`, which ignores differences such as case.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.features.characters.moves.report import offer_ratings, show_as_read
from bot.features.characters.reader.triage import label_as_stored
from bot.features.characters.reader.values import Reading
from bot.features.characters.vocabulary import repeats_sheet_name
from bot.features.ratings.traits import Ratings
from bot.features.tracks.moves.lookup import save_track_set
from bot.features.tracks.trackers import (
    MAX_POINTS,
    MAX_TRACKS,
    Track,
    TrackSet,
    figures_for_card,
    is_experience_track,
    nearest_points_that_fit,
    synonym_among,
    track_set_of,
)
from bot.table.character import MAX_DETAILS, MAX_TRAITS, ArrivedWounded, Character, TraitsChanged
from bot.table.games import matching_traits, trait_key
from bot.table.refusal import Offer, Refusal
from bot.table.table import Table
from bot.table.text import bold, count, escape, join_words, shorten, signed
from bot.table.values import Person
from bot.table.view import View

CHANGES_IN_A_LINE = 8
MOST_RAISES_OFFERED = 3
LONGEST_DETAIL_SHOWN = 60  # characters
NO_EXAMPLE = ""  # The refusal of an unknown name then shows no example of what to type.
IRREGULAR_PLURALS = {"specialty": "specialties"}
TOO_MANY_TRAITS = f"A sheet holds at most {MAX_TRAITS} traits. Take some off with `remove`."


@dataclass(frozen=True)
class RaiseOrBoost(Offer):
    """Two buttons that apply `Strength +2`: for good as a raise, or for a while as a boost."""

    sheet_id: str
    name: str
    rating: int
    """The trait's rating now."""
    by: int


def stored_contents(view: View, who: Person) -> Reading:
    """Return a character's stored sheet and tracks as one `Reading`."""
    tracks = {track.name: (track.points, track.maximum) for track in track_set_of(view, who).tracks}
    sheets = view.held_by(Character, who)
    if not sheets:
        return Reading(tracks=tracks)
    sheet = sheets[0]
    return Reading(
        traits=sheet.traits,
        specialties=sheet.specialties,
        headings=sheet.headings,
        tracks=tracks,
        details=sheet.details,
    )


def _name_finder(names: Iterable[str], abbreviations: Mapping[str, str]) -> Ratings:
    """Return a `Ratings` that serves only to complete a name from its start or its abbreviation."""
    return Ratings(traits=dict.fromkeys(names, 0), abbreviations=abbreviations)


class Edit:
    """A draft of a sheet and its tracks, with the changes so far. Only `save` stores it."""

    def __init__(self, table: Table, sheet: Character) -> None:
        self.sheet = sheet
        """The sheet as it was before the edit."""
        self._table = table
        # `table.seen` has only what the member who edits may see.
        self._draft = stored_contents(table.seen, sheet.holder).copied()
        self._was_empty = self._draft.is_empty
        names = [*self._draft.tracks, *self._draft.traits]
        self._spellings = {trait_key(name): name for name in names}
        """How the sheet spells each trait and track, by its key."""
        self._changes: list[str] = []
        """Each change in words, such as `Brawl 2 → 3`."""
        self._changes_by_kind: Counter[str] = Counter()
        self._changed_traits: list[str] = []
        self._is_from_file = False
        """Whether a file is being added. It may be old, so tracks keep their present points."""
        self._raises_to_offer: dict[str, int] = {}
        """Changes such as `Strength +2` to ask the member about, as {"Strength": 2}."""

    def _note_change(self, kind: str, description: str) -> None:
        self._changes.append(description)
        self._changes_by_kind[kind] += 1

    def _spelling_on_sheet(self, name: str) -> str:
        """Return the sheet's spelling of a trait or a track, or `name` if the sheet lacks it."""
        return self._spellings.get(trait_key(name), name)

    def _has_rating(self, name: str) -> bool:
        return name in self._draft.traits or name in self._draft.tracks

    # Removing

    def remove_by_name(self, typed: str) -> None:
        """Remove a trait, a track or a detail. Only a detail must be named in full."""
        key = trait_key(typed)
        rated_names = self._draft.rated_names
        labels = [label for label in self._draft.details if trait_key(label) == key]
        is_trait_or_track = any(trait_key(name) == key for name in rated_names)
        if labels and not is_trait_or_track:
            self.remove_detail(labels[0])
            return
        names = _name_finder(rated_names, abbreviations=self._table.games.abbreviations)
        self.remove_rating(names.find(typed, example=NO_EXAMPLE))

    def remove_rating(self, typed: str) -> None:
        name = self._spelling_on_sheet(typed)
        if not self._has_rating(name):
            return
        self._draft.traits.pop(name, None)
        self._draft.specialties.pop(name, None)
        self._draft.headings.pop(name, None)
        self._draft.tracks.pop(name, None)
        self._spellings.pop(trait_key(name), None)
        self._note_change("removal", f"{name} removed")

    def remove_detail(self, label: str) -> None:
        old_text = self._draft.details.pop(label, None)
        if old_text:
            self._note_change("removal", f"{label} removed")

    def remove_specialty(self, name: str) -> None:
        old_specialty = self._draft.specialties.pop(self._spelling_on_sheet(name), None)
        if old_specialty:
            self._note_change("removal", f"the specialty in {name} removed")

    # Adding

    def add(self, reading: Reading, *, expand_abbreviations: bool = False) -> None:
        """Add what was read. With `expand_abbreviations`, `pilo 4` changes the sheet's Piloting."""
        if len(reading.traits) > MAX_TRAITS:  # This spares the work below. `save` checks the total.
            raise Refusal(TOO_MANY_TRAITS)
        self._is_from_file = reading.keeps_points
        reading = self._with_track_synonyms_replaced(reading)
        reading = self._with_new_tracks_recognised(reading)
        self._add_entries(reading, expand_abbreviations)

    def _add_entries(self, reading: Reading, expand_abbreviations: bool) -> None:
        """Copy each entry into the draft, under the name that the sheet has for it."""
        draft = self._draft
        maybe_short = reading.may_be_abbreviated if expand_abbreviations else set()
        full_names = self._names_missing_from(reading)

        for typed, rating in reading.traits.items():
            name = self._name_meant(typed, maybe_short, full_names)
            if typed in reading.signed and self._is_adjustment(name, rating):
                self._offer_or_skip_adjustment(name, by=rating)
            else:
                self._set_rating(name, rating)
        for typed, (points, maximum) in reading.tracks.items():
            name = self._name_meant(typed, maybe_short, full_names)
            is_single_figure = typed in reading.bare_tracks  # `HP 120`, as opposed to `HP 90/120`.
            if is_single_figure and name in draft.tracks:
                self._set_track_from_figure(name, points)
            else:
                self._set_track(name, points=points, maximum=maximum)
        for typed, specialty in reading.specialties.items():
            name = self._name_meant(typed, maybe_short, full_names)
            self._set_specialty(name, specialty)
        for typed, heading in reading.headings.items():
            name = self._name_meant(typed, maybe_short, full_names)
            draft.headings[name] = heading
        for label, text in reading.details.items():
            self._set_detail(label, text)

        draft.skipped += reading.skipped
        for doubtful in reading.doubtful:
            draft.doubtful.append(doubtful._replace(name=self._spelling_on_sheet(doubtful.name)))
        self._add_wounds(reading.wounds)

    def _names_missing_from(self, reading: Reading) -> Ratings:
        """Return the sheet's names that the reading lacks. Only these may be abbreviated in it.

        So in `Pilot 2, Piloting 3`, Pilot is a trait of its own and not short for Piloting.
        """
        keys_in_reading = {trait_key(name) for name in reading.rated_names}
        names = [name for name in self._draft.rated_names if trait_key(name) not in keys_in_reading]
        return _name_finder(names, abbreviations={})  # The parser has already expanded `dex`.

    def _name_meant(self, typed: str, maybe_short: Collection[str], full_names: Ratings) -> str:
        """Return the sheet's name for what was typed, or the typed name if it is new.

        A typed name that is in `maybe_short` may stand for one of the `full_names`.
        """
        name = self._spelling_on_sheet(typed)
        if not self._has_rating(name) and typed in maybe_short and full_names.matching(typed):
            return full_names.find(typed, example=NO_EXAMPLE)
        return name

    def _with_track_synonyms_replaced(self, reading: Reading) -> Reading:
        """Read `Blood Pool 5/10` as the sheet's Blood, so that it makes no second track."""
        sheets_names = self._draft.rated_names
        typed_names = reading.rated_names
        names = {typed: typed for typed in typed_names}  # The name to use for each typed one.
        for typed in typed_names:
            if self._has_rating(self._spelling_on_sheet(typed)):
                continue
            synonym = synonym_among(typed, sheets_names, self._table.games)
            if synonym and synonym not in names.values():  # Two entries must not get one name.
                names[typed] = synonym
        return replace(
            reading,
            traits={names[typed]: rating for typed, rating in reading.traits.items()},
            tracks={names[typed]: figures for typed, figures in reading.tracks.items()},
            signed={names.get(typed, typed) for typed in reading.signed},
            bare_tracks={names.get(typed, typed) for typed in reading.bare_tracks},
        )

    def _with_new_tracks_recognised(self, reading: Reading) -> Reading:
        """Return a copy in which a trait such as `Willpower 6` or `Stress 2` has become a track.

        The parser makes a trait of any name with a single number. A track that the sheet already
        has is not converted here: `_set_rating` updates it.
        """
        reading = reading.copied()
        games = self._table.games
        # Some tracks belong to one game, and count only if the sheet has that game's traits.
        trait_names = [*reading.traits, *self._draft.traits]
        usual_maxima = games.usual_maxima | games.own_tracks(trait_names)
        for name, rating in list(reading.traits.items()):
            is_trait_on_sheet = self._spelling_on_sheet(name) in self._draft.traits
            is_adjustment = name in reading.signed and is_trait_on_sheet  # such as `Stress +1`
            has_room = len(self._draft.tracks) + len(reading.tracks) < MAX_TRACKS
            if is_adjustment or rating < 0 or not has_room or self._has_track(name):
                continue
            key = trait_key(name)
            if key in usual_maxima:  # `Stress 2` gives the points.
                usual_maximum = usual_maxima[key] or MAX_POINTS  # Some tracks have no maximum.
                maximum = max(rating, usual_maximum)
            elif key in games.depleting_tracks and rating > 0:  # `Willpower 6` is a full track.
                maximum = rating
            else:
                continue
            del reading.traits[name]
            reading.tracks[name] = (rating, maximum)
        return reading

    def _has_track(self, typed: str) -> bool:
        """Whether the sheet has this track, perhaps under a longer name such as Blood Pool."""
        for name in matching_traits(typed, self._draft.tracks):
            key = trait_key(name)
            # A longer name counts only if a game knows it: Blood Pool does, Blood Debt does not.
            if key == trait_key(typed) or key in self._table.games.depleting_tracks:
                return True
        return False

    def _is_adjustment(self, name: str, figure: int) -> bool:
        """Whether a signed figure, as in `Strength +2`, is a change and not a new rating."""
        if name in self._draft.tracks:
            return True
        rating = self._draft.traits.get(name)
        if rating is None:
            return False
        if rating == figure:  # A sheet that writes its ratings with signs may be pasted again.
            return False
        # On a trait that is negative already, `-2` is simply the new rating.
        are_both_negative = rating < 0 and figure < 0
        return not are_both_negative

    def _offer_or_skip_adjustment(self, name: str, by: int) -> None:
        """Keep `Strength +2` to ask whether it is a raise or a boost, or list it as not read."""
        draft = self._draft
        # A rated track, such as Willpower, is a rating as well as a pool of points.
        is_rating = name in draft.traits or trait_key(name) in self._table.games.rated_tracks
        if not is_rating:
            draft.skipped.append(f"{name} {by:+}: see /track")
            return
        if by != 0 and len(self._raises_to_offer) < MOST_RAISES_OFFERED:
            self._raises_to_offer[name] = by
        else:
            draft.skipped.append(f"{name} {by:+}")
        if name in draft.tracks:
            hint = f"To spend or regain {escape(name)}, use `/track` with `by`."
            self._table.to_actor.words(hint)

    def _set_rating(self, name: str, rating: int) -> None:
        if name in self._draft.tracks:
            self._set_track_from_figure(name, rating)
            return
        old_rating = self._draft.traits.get(name)
        if old_rating == rating:
            return
        if old_rating is not None and self._is_from_file and is_experience_track(name):
            return  # A file does not take back the XP earned since it was saved.
        self._draft.traits[name] = rating
        self._spellings[trait_key(name)] = name
        self._changed_traits.append(name)
        if old_rating is None:
            self._note_change("trait", f"{name} {rating}")
        else:
            self._note_change("trait", f"{name} {old_rating} → {rating}")

    def _set_track_from_figure(self, name: str, figure: int) -> None:
        """Apply one number to an existing track: `Willpower 6` sets a maximum, `HP 6` points."""
        points, maximum = self._draft.tracks[name]
        if trait_key(name) in self._table.games.rated_tracks:
            # Whoever types a lower rating may have meant to spend points.
            if figure < maximum and not self._is_from_file:
                hint = f"To spend {escape(name)}, use `/track` with `by` or `to`."
                self._table.to_actor.words(hint)
            points_that_fit = self._clamped(name, points=points, maximum=figure)
            self._set_track(name, points=points_that_fit, maximum=figure)
        elif self._is_from_file:  # A file's figure may raise the maximum, but sets no points.
            self._set_track(name, points=points, maximum=max(figure, maximum))
        else:
            self._set_track(name, points=figure, maximum=maximum)

    def _set_track(self, name: str, *, points: int, maximum: int) -> None:
        """Make or change a track. One that cannot be stored is listed as not read."""
        draft = self._draft
        old_figures = draft.tracks.get(name)
        if old_figures is None and len(draft.tracks) >= MAX_TRACKS:
            draft.skipped.append(f"{name} {points}/{maximum}, past {MAX_TRACKS} tracks")
            return
        if old_figures is not None and self._is_from_file:
            old_points, _ = old_figures
            points = self._clamped(name, points=old_points, maximum=maximum)
        do_points_fit = points == self._clamped(name, points=points, maximum=maximum)
        if maximum < 1 or not do_points_fit:
            draft.skipped.append(f"{name} {points}/{maximum}")
            return
        if old_figures == (points, maximum):
            return

        draft.traits.pop(name, None)  # The track replaces any trait of its name.
        draft.tracks[name] = (points, maximum)
        self._spellings[trait_key(name)] = name
        new_text = figures_for_card(points, maximum)
        if old_figures is None:
            self._note_change("track", f"{name} {new_text}")
        else:
            old_text = figures_for_card(*old_figures)
            self._note_change("track", f"{name} {old_text} → {new_text}")

    def _clamped(self, name: str, *, points: int, maximum: int) -> int:
        """Bring points within what the track can hold. One such as Rage may exceed its maximum."""
        return nearest_points_that_fit(name, points=points, most=maximum, games=self._table.games)

    def _set_specialty(self, name: str, specialty: str) -> None:
        if name in self._draft.traits and self._draft.specialties.get(name) != specialty:
            self._draft.specialties[name] = specialty
            self._note_change("specialty", f"{name} ({specialty})")

    def _set_detail(self, typed_label: str, text: str) -> None:
        details = self._draft.details
        label = label_as_stored(typed_label, details)
        objection = self._table.games.why_no_detail(label, text)
        if objection:
            self._draft.skipped.append(f"{label}: {text} ({objection})")
        elif label not in details and len(details) >= MAX_DETAILS:
            self._draft.skipped.append(f"{label}, past {MAX_DETAILS} details")
        elif details.get(label) != text:
            details[label] = text
            if not repeats_sheet_name(self.sheet, label, text):  # The reply names them anyway.
                self._note_change("detail", f"{label}: {shorten(text, LONGEST_DETAIL_SHOWN)}")

    def _add_wounds(self, wounds: Mapping[str, int]) -> None:
        """Keep an imported file's wounds if the sheet is new, or else list them as not read."""
        if self._was_empty:
            self._draft.wounds.update(wounds)
        elif wounds:
            description = ", ".join(f"{levels} {kind}" for kind, levels in wounds.items())
            self._draft.skipped.append(f"wounds, {description}: see /health damage")

    # Saving

    def save(self, *, quietly: bool = False) -> None:
        """Store the sheet and its tracks. Unless `quietly`, say what changed and show the sheet."""
        table = self._table
        draft = self._draft
        who = self.sheet.holder
        if len(draft.traits) > MAX_TRAITS:
            raise Refusal(TOO_MANY_TRAITS)
        new_sheet = self.sheet.but(
            traits=draft.traits,
            specialties=self._only_for_traits(draft.specialties),
            headings=self._only_for_traits(draft.headings),
            details=draft.details,
        )
        if new_sheet != self.sheet:
            table.put(new_sheet)

        track_set = track_set_of(table, who)
        new_tracks = tuple(self._edited_track(track_set, name) for name in draft.tracks)
        with table.on_sheet_of(who):  # Only the player and the GMs may read what this says.
            save_track_set(table, track_set.but(tracks=new_tracks))
        table.fire_event(TraitsChanged(who))
        if not quietly:
            self._tell_changes(new_sheet)
            self.show()
        if draft.wounds:
            table.fire_event(ArrivedWounded(who, draft.wounds))

    def _only_for_traits(self, texts: Mapping[str, str]) -> dict[str, str]:
        """Keep only the specialties or headings of current traits. One may have become a track."""
        return {name: text for name, text in texts.items() if name in self._draft.traits}

    def _edited_track(self, stored: TrackSet, name: str) -> Track:
        """Return a track as edited.

        The draft has only the figures that the actor may see. If they are unchanged, the stored
        track stays as it is, with any change from a roll that only the GMs saw.
        """
        points, maximum = self._draft.tracks[name]
        stored_track = stored.track_named(name)
        seen_track = track_set_of(self._table.seen, self.sheet.holder).track_named(name)
        if stored_track and seen_track:
            has_same_figures = seen_track.points == points and seen_track.maximum == maximum
            if has_same_figures and seen_track.name == name:
                return stored_track
        # Only `with_points` sets the ceiling that lets a track such as Rage exceed its maximum.
        empty_track = Track(name=name, points=0, maximum=maximum)
        return empty_track.with_points(points, self._table.games)

    # Reporting

    def _tell_changes(self, new_sheet: Character) -> None:
        table = self._table
        if not self._changes and new_sheet == self.sheet:
            has_move_said_anything = bool(table.entry.said)
            has_other_news = has_move_said_anything or self._raises_to_offer or self._draft.doubtful
            if not has_other_news:
                table.to_actor.words("That leaves the sheet as it was.")
            return

        # Skip a player's character that this same move created, since that was announced already.
        trackers_before_move = table.state.trackers
        if new_sheet.id in trackers_before_move or new_sheet.holder.is_npc:
            whose = "their sheet" if new_sheet.holder == table.me else f"the sheet of {new_sheet}"
            table.say_secretly_if_npc(new_sheet.holder).verdict(f"{table.me} updated {whose}.")
        summary_would_repeat_card = self._was_empty and len(self._changes) <= CHANGES_IN_A_LINE
        if self._changes and not summary_would_repeat_card:
            table.to_actor.words(f"{self.summary}.")
        self.record_changes()

    @property
    def summary(self) -> str:
        """The changes in one line or, if there are too many, a count: "12 traits and 2 tracks"."""
        if len(self._changes) <= CHANGES_IN_A_LINE:
            return ", ".join(map(escape, self._changes))
        counts = []
        for kind, number in self._changes_by_kind.items():
            plural = IRREGULAR_PLURALS.get(kind, f"{kind}s")
            counts.append(count(number, kind, plural))
        return join_words(counts)

    def record_changes(self, prefix: str = "") -> None:
        """Keep each change in the history, for the sheet's player and the GMs."""
        with self._table.on_sheet_of(self.sheet.holder):
            for start in range(0, len(self._changes), CHANGES_IN_A_LINE):
                changes = self._changes[start : start + CHANGES_IN_A_LINE]
                line = ", ".join(map(escape, changes))
                self._table.to_history.words(f"{prefix}{line}.")

    def show(self, band: Sequence[Character] = ()) -> None:
        """Show the sheet to whoever changed it, and ask about what was not certain.

        If the same text was applied to several sheets, `band` has them all. A doubtful rating that
        the member confirms is then stored on each.
        """
        table = self._table
        draft = self._draft
        # Read it anew, since `save` has changed it, and so may a game's reaction to that.
        sheet = table.get(Character, self.sheet.id) or self.sheet
        offer_ratings(table, band or [sheet], draft.doubtful, keeps_points=self._is_from_file)
        show_as_read(table, sheet, draft, changed_traits=self._changed_traits)
        for name, by in self._raises_to_offer.items():
            if band:  # The buttons below would change only this one sheet.
                table.to_actor.words(
                    f"{bold(name)} {signed(by)} is not stored. For several characters, "
                    "type the new rating, or use `/boost`."
                )
                continue
            if name in draft.tracks:
                _, rating = draft.tracks[name]
            else:
                rating = draft.traits[name]
            table.to_actor.words(
                f"Is {bold(name)} {signed(by)} for good, or for a while? It is still {rating}."
            )
            table.offer(RaiseOrBoost(sheet.id, name, rating=rating, by=by), private=True)
