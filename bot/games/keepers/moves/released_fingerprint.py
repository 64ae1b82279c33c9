"""Check the Confirm buttons that release 1.1 sent, which hold a hash of its own wording."""

from bot.games.keepers.trackers.heist import Heist
from bot.games.keepers.trackers.outcome import Outcome
from bot.table.seen import Seen
from bot.table.text import count
from bot.table.values import PLAYERS, short_hash
from bot.table.view import View
from rules import keepers
from rules.keepers import Kind, Result


def fingerprint_of_1_1(heist: Heist, view: View) -> str:
    """Work out the fingerprint that 1.1 would give this roll. No word of it may change."""
    public = Seen(view, PLAYERS)
    return short_hash("\n".join(_reading(heist, outcome, public) for outcome in heist.outcomes))


def _reading(heist: Heist, outcome: Outcome, view: View) -> str:
    result, face = heist.result(outcome), heist.face(outcome)
    bought = result > keepers.result_of(face, pushed=outcome.pushed)
    how = (", pushed" if outcome.pushed else "") + (", bargained" if bought else "")
    causes = _causes(outcome, result, view)
    return f"{face}{how}, {result.name.lower()}" + (causes and f" → {causes}")


def _causes(outcome: Outcome, result: Result, view: View) -> str:
    segments = keepers.segments(outcome.kind, outcome.effect, result)
    harm = f"Harm {segments}" if outcome.is_harm and segments else ""
    if clock := outcome.clock(view):
        return f"{count(segments, 'tick')} on {clock}" + (harm and f", and {harm}")
    if outcome.kind is Kind.CONSEQUENCE:
        return harm or (f"happens with Effect {segments}" if segments else "avoided")
    if result is not Result.PARTIAL:
        return ""
    is_clean = outcome.improvements or outcome.crits
    return "succeeds" if is_clean else "succeeds, with a minor consequence"
