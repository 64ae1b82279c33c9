"""Close a heist roll and apply its results: on Confirm, or as soon as nothing is left to choose.

A roll has several Outcomes, the things at stake. In the stage "placing" the dice have fallen, and
the player chooses which die goes on each Outcome. An Outcome may tick a clock or inflict Harm (an
injury). A reply's `verdict` is its headline.
"""

from bot.features.clocks.moves.clock_ticks import advance
from bot.games.keepers.house import HOUSE
from bot.games.keepers.moves import harm, heist_text
from bot.games.keepers.moves.choices import has_nothing_to_choose
from bot.games.keepers.moves.lookup import find_heist, save_and_show
from bot.games.keepers.trackers.harm import Injury
from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.faces import dice_tag, graded_d6
from bot.table.rights import shown_name
from bot.table.table import Table
from bot.table.values import PLAYERS, Tone
from rules import keepers
from rules.keepers import Result

TONES: dict[Result, Tone] = {Result.FAILURE: "bad", Result.PARTIAL: "mixed", Result.SUCCESS: "good"}


def confirm(table: Table, heist_id: str, fingerprint: str) -> None:
    """Close the roll and apply its results. Refuse if they differ from what the card showed."""
    heist = find_heist(table, heist_id, stage="placing")
    table.require_as_shown(heist, pressed=fingerprint, present=heist.results_fingerprint(table))
    table.say.verdict(f"{shown_name(table, heist.holder)} confirms.")
    _close(table, heist)
    marked_faces = [graded_d6(heist.die_on(outcome).face) for outcome in heist.outcomes]
    table.to_history.throw(dice_tag(sides=6, dice=marked_faces))  # The history shows the dice used.


def save_or_confirm(table: Table, heist: Heist) -> None:
    """Store the roll and show its card, or confirm it if that would leave nothing to choose.

    The caller must have written its own headline already, so that any results come after it.
    """
    if has_nothing_to_choose(heist, table):
        _close(table, heist.but(confirmed_itself=True))
    else:
        save_and_show(table, heist)


def announce_change(table: Table, heist: Heist, news: str) -> None:
    """Say what has changed on the roll, and then store or confirm it."""
    if has_nothing_to_choose(heist, table):
        table.say.verdict(news)
    else:
        table.say.words(news)  # The card brings its own headline.
    save_or_confirm(table, heist)


def _close(table: Table, heist: Heist) -> None:
    """Close the roll, and announce and apply each Outcome's result."""
    table.entry.cite_rules(HOUSE.describe(table))  # Records the house rules in the history.
    table.entry.leave_undo_to_gms()
    table.reply.send_as_new_message()  # The results would be missed in an edit of the old card.
    save_and_show(table, heist.but(stage="closed", bargain=None))  # An unanswered bargain lapses.

    public = table.seen_by(PLAYERS)
    sentences = []
    for outcome in heist.outcomes:
        sentences.append(f"{outcome}: {heist_text.describe_result(heist, outcome, public)}.")
    worst_result = min(heist.results)
    table.say.verdict(" ".join(sentences), tone=TONES[worst_result])

    for outcome in heist.outcomes:
        _apply_result(table, heist, outcome)


def _apply_result(table: Table, heist: Heist, outcome: Outcome) -> None:
    """Inflict an Outcome's Harm, and tick its clock."""
    amount = outcome.segments_for(heist.result(outcome))  # Both the level of Harm and the ticks.
    if amount == 0:
        return
    if outcome.is_harm:
        who = heist.holder
        injury = Injury(level=keepers.Harm(amount), description=outcome.words)
        harm.suffer(table, who, injury)
        table.say_secretly_if_npc(who).change(f"{who}: {injury}, {injury.penalty}")
    clock = outcome.clock(table)
    if clock:
        advance(table, clock, amount)
