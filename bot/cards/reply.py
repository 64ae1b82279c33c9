"""The reply to any move: what was said, then the card of what it concerns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from bot.cards.buttons import Row, Shown
from bot.cards.parts import Card
from bot.cards.words import lines
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.text import escape, shorten
from bot.table.tracker import Tracker, View
from bot.table.values import PLAYERS, Audience, Line
from rules import RuleError

TONES = {"good": "green", "mixed": "yellow", "bad": "red"}


CardOf: TypeAlias = Callable[[Any, View], Card]
"""Given a tracker: its state, whom it waits for, and its buttons."""
Offer: TypeAlias = Callable[[Any], Row]
"""Given a refusal: the buttons that lead on from it."""


@dataclass(frozen=True)
class Replies:
    cards: Mapping[type[Tracker], CardOf]
    offers: Mapping[type[Refusal], Offer]

    def to_move(self, played: Played) -> list[Card]:
        """What is private comes first: Discord shows a command's options on its first reply."""
        entry = played.entry
        said = [line for line in (entry.lines if entry else ()) if line.is_for(played.audience)]
        aloud = [line for line in said if not line.secret]
        aside = [*(line for line in said if line.secret), *played.whispers]
        for_all, own = self._shown(played, PLAYERS), self._shown(played, played.audience)
        footer = " · ".join(filter(None, [f"#{entry.label}", entry.rules])) if entry else ""

        public = _cards(aloud, for_all, footer) if aloud or not aside else []
        if public:
            public[0] = replace(public[0], pings=played.pings)
            own = [card for card in own if card not in for_all]
        private = _cards(aside, own, footer) if aside or not entry else []
        return [*(replace(card, private=True) for card in private), *public]

    def to_refusal(self, error: Refusal | RuleError) -> Card:
        if isinstance(error, RuleError):
            return notice(escape(shorten(str(error), 800)))
        offer = self.offers.get(type(error))
        return replace(notice(str(error)), rows=(offer(error),) if offer else ())

    def _shown(self, played: Played, audience: Audience) -> list[Card]:
        if not played.shown:
            return []
        view = played.after.view(audience)
        trackers = (view.trackers[key] for key in played.shown if key in view.trackers)
        return [self.cards.get(type(each), _summary)(each, view) for each in trackers]


def _summary(tracker: Tracker, view: View) -> Card:
    return Card(body=tracker.summary(view))


def _cards(said: Sequence[Line], shown: list[Card], footer: str) -> list[Card]:
    if not said:
        return shown
    first, *rest = shown or [Card()]
    tone = next((line.tone for line in reversed(said) if line.tone), None)
    body = "\n\n".join(filter(None, [lines(*(line.text for line in said)).strip(), first.body]))
    colour = TONES[tone] if tone else first.colour
    return [replace(first, body=body, footer=footer, colour=colour), *rest]


def notice(text: str) -> Card:
    return Card(body=text, private=True, bare=True)


def last_warning(title: str, body: str, *buttons: Shown) -> Card:
    return Card(title, f"{body} This cannot be undone.", (buttons,), colour="red", private=True)
