"""Find entries of the history, among those that the actor may see.

An entry records one move. Its *revision* is its place in the table's order of moves, and its
*label* is the number that members see.

A history can be long. So a search that may read all of it waits its turn as a `long_job`, and
parses each page in a thread, with `compute`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from typing import Any

from pydantic import BaseModel

from bot.interactions.bot import Bot
from bot.store.history import RawEntry, newest_first
from bot.store.request import Request
from bot.store.store import Store
from bot.table.journal import SECRET_PREFIX, DieKind, Entry, Throw
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import plain, quote, searchable

# The number of an entry: "12", the secret "S12", or "2.12" in the table's second scene.
SCENE_PREFIX = r"[0-9]+\."
LABEL = re.compile(rf"({SECRET_PREFIX}|{SCENE_PREFIX})?[0-9]+")


class _EntryDice(BaseModel):
    """Only the dice of an entry. Parsing these is several times faster than parsing it all."""

    throws: list[Throw] = []


def _entry_pages(store: Store, table: Table, **filters: Any) -> AsyncIterator[list[RawEntry]]:
    """Page through this scene's entries, newest first. The `filters` are those of `newest_first`.

    Outside any scene, a GM reads every scene's, unless the filters say otherwise.
    """
    is_gm_outside_scenes = table.is_gm and table.scene is None
    filters.setdefault("of_all_scenes", is_gm_outside_scenes)
    return newest_first(store, table, **filters)


async def visible_entries(
    store: Store, table: Table, **filters: Any
) -> AsyncIterator[tuple[int, Entry]]:
    """Yield the revision and the entry for each that the actor may see, newest first.

    It parses on the event loop, so use it only for a search that soon ends.
    """
    async for page in _entry_pages(store, table, **filters):
        for raw_entry in page:
            entry = raw_entry.seen_by(table.audience)
            if entry:
                yield raw_entry.revision, entry


async def find_by_label(store: Store, table: Table, typed: str) -> tuple[int, Entry]:
    """Return the revision and the entry for a typed number such as `#12`, or refuse."""
    label = plain(typed).upper().replace(" ", "").removeprefix("#")
    if LABEL.fullmatch(label):
        async for revision, entry in visible_entries(store, table, label=label):
            return revision, entry
    raise Refusal(f"There is no entry {quote(typed)} here. `/history` shows the numbers.")


async def search(
    bot: Bot, request: Request, *, member: int | None, words: str, most: int
) -> list[Entry]:
    """Return the newest entries that concern `member` and hold `words`, up to `most` of them.

    The caller must normalise `words` with `searchable`. With neither a member nor words, every
    entry that the actor may see is a match.
    """
    table = await bot.store.read_table(request)
    audience = table.audience
    matches: list[Entry] = []

    def collect_matches(page: list[RawEntry]) -> bool:
        """Add a page's matches, and return whether there are enough."""
        for raw_entry in page:
            # Only lines that the actor may read are matched, so a search cannot probe a secret.
            entry = raw_entry.seen_by(audience)
            if entry and _is_match(entry, member, words):
                matches.append(entry)
                if len(matches) == most:
                    return True
        return False

    # The database narrows the search, but it matches secret lines too, so each entry is rechecked.
    pages = _entry_pages(bot.store, table, naming_member=member, containing_text=words)
    if member or words:  # Matches may be rare, so this may read the whole history.
        async with bot.slow_jobs.long_job(request):
            async for page in pages:
                has_enough = await bot.slow_jobs.compute(collect_matches, page)
                if has_enough:
                    break
    else:
        async for page in pages:
            has_enough = collect_matches(page)
            if has_enough:
                break
    return matches


def _is_match(entry: Entry, member: int | None, words: str) -> bool:
    if member and not entry.concerns(member):
        return False
    if not words:
        return True
    return any(words in searchable(line.text) for line in entry.lines)


async def count_faces(
    bot: Bot, request: Request, member: int | None
) -> dict[DieKind, Counter[int]]:
    """Count how often each face came up in public rolls. If `member` is None, count everyone's."""
    counts_by_die: dict[DieKind, Counter[int]] = defaultdict(Counter)

    def count_page(page: list[RawEntry]) -> None:
        for (sides, fudge), faces in _public_faces(page, member).items():
            counts_by_die[DieKind(sides, fudge)].update(faces)

    async with bot.slow_jobs.long_job(request):
        table = await bot.store.read_table(request)
        # With `public`, even a GM gets only the entries that a player would get here.
        async for page in newest_first(bot.store, table, naming_member=member, public=True):
            await bot.slow_jobs.compute(count_page, page)
    return dict(counts_by_die)


def _public_faces(page: list[RawEntry], member: int | None) -> dict[tuple[int, bool], list[int]]:
    """Gather the faces that were not rolled in secret, by (sides, whether the die is Fudge)."""
    faces_by_die: dict[tuple[int, bool], list[int]] = defaultdict(list)
    for raw_entry in page:
        dice = _EntryDice.model_validate_json(raw_entry.body)
        for throw in dice.throws:
            if throw.secret or not throw.faces:  # A public entry can hold secret dice too.
                continue
            if member is None or throw.member == member:
                faces_by_die[throw.sides, throw.fudge] += throw.faces
    return faces_by_die
