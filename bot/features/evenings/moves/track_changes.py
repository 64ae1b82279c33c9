"""Make a wrap-up's changes to every player's tracks, which are pools of points such as XP.

A blind roll or a private hit changes a track in secret, and leaves a mark on it. What happens
inside `table.on_sheet_of(who)` is told only to that character's player and the GMs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.features.boosts.moves import end_boosts_of
from bot.features.fights.trackers import is_fighting_elsewhere
from bot.features.tracks.moves.costs import stored_or_rated_track
from bot.features.tracks.moves.lookup import is_shown_here, save_track
from bot.features.tracks.trackers import MAX_POINTS, Track, is_experience_track, track_set_of
from bot.table.games import trait_key
from bot.table.people import players_in_play
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import escape, join_with_dots, join_words, quote, read_number, signed
from bot.table.typed import read_amount, split_signed, suggest
from bot.table.values import Person

MAX_GRANTS = 6
MAX_PLAYER_ROWS = 8
"""How many players get a row with their changes. Any others are only named."""
MAX_NAMES_IN_ROW = 25


class Grant(NamedTuple):
    """A gain or a loss on the track of that name, for every player."""

    name: str
    by: int

    def __str__(self) -> str:
        return f"{escape(self.name)} {signed(self.by)}"


def read_grants(typed: str) -> list[Grant]:
    """Read the `changes` of `/wrapup`, such as `XP +3, Blood -1`."""
    grants = [_read_grant(typed_grant) for typed_grant in split_signed(typed)]
    if len(grants) > MAX_GRANTS:
        raise Refusal(f"A wrap-up changes at most {MAX_GRANTS} tracks.")

    track_keys = set()
    for grant in grants:
        if is_experience_track(grant.name):  # XP and Experience are two names for one track.
            track_keys.add("xp")
        else:
            track_keys.add(trait_key(grant.name))
    if len(track_keys) < len(grants):
        raise Refusal("`changes` names one track twice. Give each once.")
    return grants


def _read_grant(typed: str) -> Grant:
    """Read one change, such as `Blood -1`. Only experience needs no sign."""
    amount = read_amount(typed, unit="point")
    if amount.name == "" or amount.number == "":
        raise Refusal(f"I cannot read {quote(typed)}. Type `changes` like `XP +3, Blood -1`.")
    is_experience = is_experience_track(amount.name)
    if not amount.is_signed and not is_experience:
        raise Refusal(f"Is {quote(typed)} gained or lost? Type + or - before the number.")
    by = read_number(amount.number, "A change", low=-MAX_POINTS, high=MAX_POINTS)
    if trait_key(amount.name) == "xp":  # A typed `xp` is shown in capitals.
        return Grant("XP", by)
    return Grant(amount.name, by)


@dataclass
class _GrantOutcome:
    """How one grant went for each player."""

    grant: Grant
    descriptions: dict[Person, str] = field(default_factory=dict)
    """The change in words, for each player who has the track. It is "" if nothing changed."""
    refusals: dict[Person, Refusal] = field(default_factory=dict)


def apply_grants(table: Table, grants: Sequence[Grant]) -> list[Person]:
    """Make the changes, end the players' boosts, and return whose tracks were changed."""
    players = players_in_play(table)
    outcomes = [_apply_grant(table, grant, players) for grant in grants]

    changes_by_player = {}
    for who in players:
        descriptions = [outcome.descriptions.get(who) for outcome in outcomes]
        changes = join_with_dots(*descriptions)  # This skips any that is empty or missing.
        if changes:
            changes_by_player[who] = changes

    if grants:
        table.say.change(f"\n__{join_words(grants)}__")  # An underlined heading.
        _report_changed(table, changes_by_player)
        unchanged_players = [who for who in players if who not in changes_by_player]
        _report_left_out(table, outcomes, unchanged_players)

    # A boost raises a trait for a while. A fight in another scene still needs its fighters' boosts.
    for who in players:
        if not is_fighting_elsewhere(table, who):
            end_boosts_of(table, who)
    return list(changes_by_player)


def _apply_grant(table: Table, grant: Grant, players: Sequence[Person]) -> _GrantOutcome:
    """Change each player's track, or start it from their rating. Refuse if nobody has either."""
    outcome = _GrantOutcome(grant)
    for who in players:
        try:
            track = stored_or_rated_track(table, who, grant.name)
        except Refusal as refusal:
            outcome.refusals[who] = refusal
            continue
        if track:
            outcome.descriptions[who] = _change_track(table, who, track, grant.by)

    if outcome.descriptions:
        return outcome
    if outcome.refusals:
        first_refused = next(iter(outcome.refusals))
        raise Refusal(_refusal_text(first_refused, grant, outcome.refusals[first_refused]))
    raise _nobody_has_track(table, grant, players)


def _change_track(table: Table, who: Person, before: Track, by: int) -> str:
    """Add `by` points, stopping at empty or full. Return the change in words, if there is one."""
    if not _are_figures_public(table, who, before):
        _change_in_secret(table, who, before, by)
        # The reply reads the same whether or not the track hit its limit, to give nothing away.
        is_gain_of_experience = by >= 0 and is_experience_track(before.name)
        if not is_gain_of_experience:  # Experience is not expected to fill up.
            table.say.small_print("A track stops at empty or full")
        return str(Grant(before.name, by))

    after = before.with_points(before.points + by, table.games)
    if after == before:
        return ""
    save_track(table, track_set_of(table, who), after)
    return f"{escape(after.name)} {before.points} → {after.figures}"


def _are_figures_public(table: Table, who: Person, track: Track) -> bool:
    """Whether the players here already know how the track stands."""
    was_changed_by_secret_roll = track.blind_roll_mark or track.private_hit_mark
    if was_changed_by_secret_roll:
        return False
    if table.is_sheet_public(who):
        return True
    return is_shown_here(table, track)  # Its figures were last posted in this channel.


def _change_in_secret(table: Table, who: Person, before: Track, by: int) -> None:
    """Add `by` points, and keep secret whatever secret rolls have done to the track."""
    after = before.moved_keeping_secrets(by, table.games)
    if after == before:
        return
    with table.on_sheet_of(who):
        save_track(table, track_set_of(table, who), after)


def _refusal_text(who: Person, grant: Grant, cause: Refusal) -> str:
    return f"{who} cannot take {grant}. {cause}"


def _nobody_has_track(table: Table, grant: Grant, players: Sequence[Person]) -> Refusal:
    if not players:
        return Refusal("No player has played here yet, so leave `changes` out.")
    track_names = []
    for who in players:
        for track in track_set_of(table, who).tracks:
            track_names.append(track.name)
    advice = suggest(grant.name, track_names) or " `/track` makes one."
    return Refusal(f"No player has a track called {quote(grant.name)}.{advice}")


def _report_changed(table: Table, changes_by_player: Mapping[Person, str]) -> None:
    players = list(changes_by_player)
    for who in players[:MAX_PLAYER_ROWS]:
        table.say.change(f"- {who}: {changes_by_player[who]}")
    other_players = players[MAX_PLAYER_ROWS:]
    if other_players:
        table.say.change(f"- and {_list_of_names(other_players)}")


def _report_left_out(
    table: Table, outcomes: Sequence[_GrantOutcome], unchanged_players: Sequence[Person]
) -> None:
    """Name in public whoever was left out. Give the cause in private, as it reveals their sheet."""
    refused_players: set[Person] = set()
    for outcome in outcomes:
        if outcome.refusals:
            names = _list_of_names(list(outcome.refusals))
            table.say.change(f"- {outcome.grant} is not recorded for {names}")
        for who, cause in outcome.refusals.items():
            refused_players.add(who)
            with table.on_sheet_of(who):
                table.say.words(_refusal_text(who, outcome.grant, cause))

    other_players = [who for who in unchanged_players if who not in refused_players]
    if other_players:
        table.say.change(f"- no change for {_list_of_names(other_players)}")


def _list_of_names(people: Sequence[Person]) -> str:
    """Write "Ana, Ben and Cy" or, for a long list, "Ana, Ben and 3 more"."""
    if len(people) <= MAX_NAMES_IN_ROW:
        return join_words(people)
    named_people = people[:MAX_NAMES_IN_ROW]
    unnamed_count = len(people) - MAX_NAMES_IN_ROW
    return join_words([*named_people, f"{unnamed_count} more"])
