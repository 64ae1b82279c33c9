"""Show a sheet as it was read, and list all that was not read.

`reading.skipped` is the text that the sheet reader could not use. `reading.doubtful` are likely
ratings that it was unsure of, which are stored only if the member ticks them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.characters.reader.values import MAX_DOUBTFUL, Doubtful, Reading
from bot.features.characters.trackers import OfferedRatings, SheetQuestion
from bot.features.tracks.trackers import track_set_of
from bot.table.character import Character
from bot.table.games import SheetFacts, by_trait_key, trait_key
from bot.table.refusal import Offer
from bot.table.table import Table
from bot.table.text import bold, count, escape, join_words, quote
from bot.table.typed import typo_for
from bot.table.undo import Undoable
from bot.table.view import View

MOST_SKIPS_LISTED = 100
LONGEST_SKIP = 130  # characters
MOST_TYPOS_LISTED = 5
SHORTEST_TYPO = 5
"""A name with fewer characters than this is never taken for a typo."""
TRAITS_OF_A_WHOLE_SHEET = 6
"""An edit that changes this many traits is taken for a whole pasted sheet."""


@dataclass(frozen=True)
class EditSheet(Offer):
    """A button that opens a sheet in its form."""

    sheet_id: str


@dataclass(frozen=True)
class KeepRatings(Offer):
    """A button that opens the form in which doubtful ratings are ticked."""

    question_id: str


def facts_of(view: View, sheet: Character) -> SheetFacts:
    """Gather a sheet's ratings, track maximums and details by key, for the games to comment on."""
    maximums = {track.name: track.maximum for track in track_set_of(view, sheet.holder).tracks}
    return SheetFacts(
        rated=by_trait_key(sheet.traits) | by_trait_key(maximums),
        details=by_trait_key(sheet.details),
    )


def quote_skipped(skipped: Sequence[str]) -> str:
    """Quote what was not read as one list, and count whatever does not fit in it."""
    quotations = ", ".join(quote(text, LONGEST_SKIP) for text in skipped[:MOST_SKIPS_LISTED])
    if len(skipped) > MOST_SKIPS_LISTED:
        return f"{quotations}, and {len(skipped) - MOST_SKIPS_LISTED} more"
    return quotations


def label_of(rating: Doubtful) -> str:
    """Write a doubtful rating as `Brawl 2`, or as `Blood 9/10` if it has a maximum."""
    if rating.maximum is None:
        return f"{rating.name} {rating.value}"
    return f"{rating.name} {rating.value}/{rating.maximum}"


def offer_ratings(
    table: Table, sheets: Sequence[Character], ratings: Sequence[Doubtful], *, keeps_points: bool
) -> None:
    """Store any doubtful ratings as a question, and give the actor the button that answers it.

    `keeps_points` is for ratings from a file, which may be old and must not reset a track's points.
    """
    if not ratings:
        return
    who = sheets[0].holder
    question = OfferedRatings(
        holder=who,
        sheet_ids=tuple(sheet.id for sheet in sheets),
        ratings=tuple(ratings[:MAX_DOUBTFUL]),
        keeps_points=keeps_points,
    )
    store_question(table, question, f"{table.me} was asked about some ratings of {who}.")
    table.offer(KeepRatings(question.id), private=True)


def store_question(table: Table, question: SheetQuestion, verdict: str) -> None:
    """Store a question. If the move has done nothing else, `verdict` is its line in the history."""
    table.put(question)
    has_history_line = bool(table.entry.said)
    if not has_history_line:
        table.entry.forbid_undo()  # There is nothing to undo.
        with table.secretly(reader=table.me.member):  # The question was asked in private.
            table.to_history.verdict(verdict)


def show_as_read(
    table: Table, sheet: Character, reading: Reading, *, changed_traits: Sequence[str]
) -> None:
    """Show the whole sheet privately to whoever changed it, with any warnings, Edit and Undo."""
    table.show(sheet, private=True)
    table.to_actor.verdict(_headline(sheet, reading))
    _list_what_was_not_stored(table, reading)
    _ask_about_typos(table, sheet, changed_traits)
    if len(changed_traits) >= TRAITS_OF_A_WHOLE_SHEET:
        _warn_of_gaps(table, sheet)

    table.offer(EditSheet(sheet.id), private=True)
    if _has_something_to_undo(table):
        table.offer(Undoable.this_move(table), private=True)


def _has_something_to_undo(table: Table) -> bool:
    """Whether this move has added, changed or removed anything other than a question."""
    changed_trackers = [change.before_or_after for change in table.changes]
    return any(not isinstance(tracker, SheetQuestion) for tracker in changed_trackers)


def _headline(sheet: Character, reading: Reading) -> str:
    left_over = len(reading.skipped) + len(reading.doubtful)
    if left_over:
        things = count(left_over, "thing")
        return f"This is {sheet}, as I read it, but for {things} below."
    return f"This is {sheet}, as I read it."


def _list_what_was_not_stored(table: Table, reading: Reading) -> None:
    """Add one row for the doubtful ratings and one for the skipped text. `change` writes a row."""
    if reading.doubtful:
        doubtful = ", ".join(escape(label_of(rating)) for rating in reading.doubtful)
        table.to_actor.change(f"\n__Not stored unless you keep them__ {doubtful}")
    if reading.skipped:
        table.to_actor.change(f"\n__Not read__ {quote_skipped(reading.skipped)}")
        table.to_actor.small_print("To add any, type them like Brawl 2, Blood 9/10, Clan: Brujah")


def _ask_about_typos(table: Table, sheet: Character, changed_traits: Sequence[str]) -> None:
    """Ask about each new name that looks like a typo for a game's trait which the sheet lacks."""
    known_traits: dict[str, str] = {}
    for game in table.games.vocabularies:
        known_traits |= {trait_key(name): name for name in game.traits}
    ratings_by_key = by_trait_key(sheet.traits)
    missing_traits = [name for key, name in known_traits.items() if key not in ratings_by_key]

    corrections = []
    for name in changed_traits:
        if trait_key(name) in known_traits or len(name) < SHORTEST_TYPO:
            continue
        ruled_out = _traits_ruled_out_by_heading(table, sheet.headings.get(name, ""))
        candidates = [trait for trait in missing_traits if trait not in ruled_out]
        likely_name = typo_for(name, candidates)
        if likely_name:
            corrections.append(f"{bold(likely_name)} for {quote(name)}")
    if corrections:
        first_corrections = join_words(corrections[:MOST_TYPOS_LISTED])
        table.to_actor.words(f"Did you mean {first_corrections}? **Edit** mends that.")


def _traits_ruled_out_by_heading(table: Table, heading: str) -> set[str]:
    """Return the traits that a name under this heading cannot be a typo for: those of other games.

    Metaphors is a heading of Metaforce, so it rules out Storyteller's Brawl. A heading that no game
    knows rules nothing out.
    """
    own_traits: set[str] = set()
    all_traits: set[str] = set()
    for game in table.games.vocabularies:
        all_traits.update(game.traits)
        # `groups` are the headings of its usual traits, and `lists` those of unrated entries.
        headings_of_game = (*game.headings, *game.groups, *game.lists)
        if heading in headings_of_game:
            own_traits.update(game.traits)
    if not own_traits:
        return set()
    return all_traits - own_traits


def _warn_of_gaps(table: Table, sheet: Character) -> None:
    """Tell the actor what each game's rules need that a newly pasted sheet lacks."""
    for game in table.games.vocabularies:
        if game.gap_warnings:
            for warning in game.gap_warnings(facts_of(table, sheet)):
                table.to_actor.words(warning)
