"""Build Metaforce's cards: a check's odds, a hit that awaits a GM, and a choice of Metaphors.

A hit's `holder` is the character who was hit. A Metaphor is an ability that a player names, and a
Contingency helps on checks that use one Metaphor.
"""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.charts import Bar, chart, evenly_spaced
from bot.cards.parts import Card, Field, Form
from bot.cards.words import join_lines, percent
from bot.games.metaforce.house import HOUSE
from bot.games.metaforce.moves.circumstances import ExplainedCheck
from bot.games.metaforce.moves.contingencies import HASH_LENGTH, WhichMetaphor
from bot.games.metaforce.moves.damage import GiveDamage
from bot.games.metaforce.moves.defences import defences_of
from bot.games.metaforce.trackers import Hit
from bot.table.seen import Seen
from bot.table.text import join_with_dots, shorten, signed
from bot.table.values import short_hash
from rules import metaforce

PICK_METAPHOR = Button("contingency.metaphor")
GIVE_DAMAGE = Button("hit.damage", "Give damage", "primary")
DAMAGE_FORM = Button("hit.damage.form")

MOST_METAPHORS_OFFERED = 15
LONGEST_METAPHOR_LABEL = 20
LONGEST_NAME_IN_TITLE = 30

# A chart leaves out the totals that are nearly impossible or nearly certain.
NEARLY_IMPOSSIBLE = 0.01
NEARLY_CERTAIN = 0.999
MOST_BARS_BESIDES_TARGET = 11


def hit_card(hit: Hit, view: Seen) -> Card:
    """Build the card of a hit that awaits a GM's ruling. The move's own lines supply its text."""
    row = (GIVE_DAMAGE(hit.id),)
    return Card(rows=(row,), colour="red")


def give_damage_button(offer: GiveDamage) -> ButtonRow:
    """Make the Give damage button for the reply to a GM's own secret roll."""
    return (GIVE_DAMAGE(offer.hit_id),)


def damage_form(hit: Hit, view: Seen) -> Form:
    """Ask a GM how much of a hit's damage gets through, and list the target's defences."""
    defences = ", ".join(defences_of(view, hit.holder).descriptions())
    if not defences:
        defences = "no defence now"
    damage_field = Field(
        name="damage",
        label=f"How much of {hit.damage} gets through?",
        description=f"The sheet has {defences}",
    )
    target_name = shorten(hit.holder.name, LONGEST_NAME_IN_TITLE)
    return Form(f"A hit on {target_name}", DAMAGE_FORM.id(hit.id), fields=(damage_field,))


def metaphor_buttons(offer: WhichMetaphor) -> ButtonRow:
    """Make a button for each Metaphor that a Contingency on a sheet could belong to.

    A button's id has no room for the names of the trait and the Metaphor, so it holds their hashes.
    """
    trait_hash = short_hash(offer.trait, HASH_LENGTH)
    buttons = []
    for metaphor in offer.metaphors[:MOST_METAPHORS_OFFERED]:
        metaphor_hash = short_hash(metaphor, HASH_LENGTH)
        label = shorten(metaphor, LONGEST_METAPHOR_LABEL)
        buttons.append(PICK_METAPHOR(offer.sheet_id, trait_hash, metaphor_hash, label=label))
    return tuple(buttons)


def odds_card(explained: ExplainedCheck, view: Seen, target: int | None) -> Card:
    """Build the card of a check's odds. Its headline is the chance of `target`, or the mean."""
    odds = metaforce.check_odds(explained.check, HOUSE.at(view))
    mean = f"{float(odds.mean):.2f}"
    range_of_totals = f"Totals from {min(odds.totals)} to {max(odds.totals)}"
    if target is None:
        answer = f"mean total **{mean}**"
        body = range_of_totals
    else:
        chance_to_pass = float(odds.passes(target))
        chance_of_critical = float(odds.is_critical(target))
        answer = f"**{percent(chance_to_pass)}** for {target} or more"
        body = join_lines(
            f"Critical {percent(chance_of_critical)}", f"{range_of_totals}, mean {mean}"
        )

    accuracy = "exact"  # The odds are calculated, not estimated.
    small_print = [
        explained.bonus_breakdown,
        *explained.mode_breakdown,
        HOUSE.describe(view),
        accuracy,
    ]
    return Card(
        headline=f"Odds of a check at {signed(explained.check.bonus)}: {answer}",
        plain_text=join_lines(*explained.warnings, *explained.sheet_warnings),
        body=body,
        footer=join_with_dots(*small_print),
        picture=chart("The total", _bars(odds, target)),
    )


def _bars(odds: metaforce.CheckOdds, target: int | None) -> list[Bar]:
    """Make bars for the chance to reach evenly spaced totals, and a green one for the target."""
    uncertain_totals = []
    for total in odds.totals:
        if NEARLY_IMPOSSIBLE < odds.passes(total) < NEARLY_CERTAIN:
            uncertain_totals.append(total)

    if uncertain_totals:
        totals_shown = set(evenly_spaced(uncertain_totals, most=MOST_BARS_BESIDES_TARGET))
    else:  # The chart still gets one bar.
        totals_shown = {min(odds.totals)}
    if target is not None:
        totals_shown.add(target)

    bars = []
    for total in sorted(totals_shown):
        colour = "green" if total == target else "blue"
        bars.append(Bar(f"{total} or more", float(odds.passes(total)), colour))
    return bars
