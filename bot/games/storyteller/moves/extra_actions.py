"""Charge for extra actions in a fight. A vampire with Celerity pays Blood, and a werewolf Rage."""

from bot.features.fights.trackers import Declaring
from bot.features.ratings.traits import traits_of
from bot.features.tracks.moves.costs import add_points_or_refuse, stored_or_rated_track
from bot.games.storyteller.house import HOUSE
from bot.table.games import by_trait_key
from bot.table.table import Table
from rules.storyteller import celerity_cost


def charge(table: Table, event: Declaring) -> None:
    """Charge a fighter who declares more extra actions than before, or refund one with fewer."""
    who = event.after.who
    actions_before = event.before.extra_actions
    actions_now = event.after.extra_actions
    if actions_before == actions_now:
        return

    traits = by_trait_key(traits_of(table, who))
    celerity = traits.get("celerity", 0)
    if celerity > 0:
        track_name = "Vitae" if "vitae" in traits else "Blood"
        cost = _blood_owed(table, celerity, actions_before=actions_before, actions_now=actions_now)
    elif traits.get("rage", 0) > 0:
        track_name = "Rage"
        cost = actions_now - actions_before
    else:
        # The actions are free. A GM who declares them has given their word already.
        is_players_own_claim = not who.is_npc and not table.is_gm
        if actions_now and is_players_own_claim:
            table.say.words(f"{who} has no Celerity or Rage, so that is on the GM's word.")
        return

    track = stored_or_rated_track(table, who, track_name)
    if track and cost != 0:
        add_points_or_refuse(table, who, track, by=-cost)  # A negative cost is a refund.
    elif not track and cost > 0:
        table.say_secretly_if_npc(who).words(
            f"{who} has no {track_name} on record, so that is on the GM's word."
        )


def _blood_owed(table: Table, celerity: int, *, actions_before: int, actions_now: int) -> int:
    """Return the Blood to pay on top of what was paid before. It is negative for a refund."""
    edition = HOUSE.edition_at(table)
    # `celerity_cost` refuses more actions than dots of Celerity. It must not refuse the earlier
    # declaration, even if Celerity has fallen since.
    enough_celerity = max(actions_before, celerity)
    already_paid = celerity_cost(actions_before, enough_celerity, edition)
    return celerity_cost(actions_now, celerity, edition) - already_paid
