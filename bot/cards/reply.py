"""The reply to any move: what was said, then the card of what it concerns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.cards.buttons import Row, Shown
from bot.cards.headline import headline_and_rest
from bot.cards.parts import Card
from bot.cards.words import lines
from bot.table.refusal import Refusal
from bot.table.state import Played, Said
from bot.table.text import escape, shorten
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS, Audience
from bot.table.view import Outdated, View
from rules import RuleError

TONES = {"good": "green", "mixed": "yellow", "bad": "red"}


CardOf: TypeAlias = Callable[[Any, View], Card]
"""Given a tracker: its state, whom it waits for, and its buttons."""
Offer: TypeAlias = Callable[[Any], Row]
"""Given one of the `offers` of a move or a refusal: its buttons."""
MAX_ROWS = 5
PHONE_WIDTH, BUTTON_EDGES = 44, 6  # in letters


@dataclass(frozen=True)
class Replies:
    cards: Mapping[type[Tracker], CardOf]
    offers: Mapping[type, Offer]
    on_any_card: Sequence[Callable[[Tracker], Row]]

    def to_move(self, played: Played) -> list[Card]:
        """What is private comes first: Discord shows a command's options on its first reply."""
        entry = played.entry
        said = [each for each in played.said if each.line.is_for(played.audience)]
        aloud = [each for each in said if not each.line.secret]
        aside = [*(each for each in said if each.line.secret), *played.whispers]
        for_all = self._shown(played, PLAYERS)
        own = self._shown(played, played.audience) if aside or not entry else {}
        footer = " · ".join(filter(None, [f"#{entry.label}", entry.rules])) if entry else ""

        public = _cards(aloud, for_all, footer) if aloud or not aside else []
        if public and played.pings:
            public[0] = public[0].but(pings=played.pings)
        if public:
            own = {key: card for key, card in own.items() if card != for_all.get(key)}
        has_secret = any(each.line.secret for each in aside)
        private = _cards(aside, own, footer if has_secret else "") if aside or not entry else []
        for offer, is_private in played.offers:
            if cards := private if is_private else public or private:
                cards[0] = self._offering(cards[0], [offer])
        return [*(card.but(private=True) for card in private), *public]

    def to_refusal(self, error: Refusal | RuleError) -> Card:
        if isinstance(error, RuleError):
            return notice(escape(shorten(str(error), 800)))
        card = self.card_of(error.tracker_id, error.seen) if isinstance(error, Outdated) else Card()
        return self._offering(card.but(headline=str(error), private=True), error.offers)

    def card_of(self, tracker_id: str, view: View) -> Card:
        tracker = view.get(Tracker, tracker_id)
        assert tracker
        card = self.cards.get(type(tracker), _summary)(tracker, view)
        for more in filter(None, (buttons(tracker) for buttons in self.on_any_card)):
            card = with_buttons(card, more)
        return card if card.headline else card.but(headline=tracker.summary(view))

    def _shown(self, played: Played, audience: Audience) -> dict[str, Card]:
        if not played.shown:
            return {}
        view = played.view.seen_by(audience)
        return {key: self.card_of(key, view) for key in played.shown if view.get(Tracker, key)}

    def _offering(self, card: Card, offers: Sequence[object]) -> Card:
        if not offers:
            return card
        for each in offers:
            card = with_buttons(card, self.offers[type(each)](each))
        return card


def with_buttons(card: Card, more: Row) -> Card:
    """Beside the last ones if a phone has room for them there, and else in a row of their own."""
    *rows, last = [*filter(None, card.rows)] or [()]
    width = sum(len(each.label) + BUTTON_EDGES for each in (*last, *more))
    if (
        width <= PHONE_WIDTH
        and len(last + more) <= 5
        and not any(each.choices for each in (*last, *more))
    ):
        return card.but(rows=(*rows, last + more))
    return card.but(rows=(*rows, last, more)[:MAX_ROWS])


def _summary(tracker: Tracker, view: View) -> Card:
    return Card(body=tracker.summary(view))


def _cards(said: Sequence[Said], shown: Mapping[str, Card], footer: str) -> list[Card]:
    """What was said goes on the first card, but for lines that are about another."""
    if not said:
        # A card that is only its summary would repeat its headline.
        return [x.but(body="") if x.body == x.headline else x for x in shown.values()]
    by_card: dict[str | None, list[Said]] = {}
    for each in said:
        by_card.setdefault(each.about if each.about in shown else None, []).append(each)
    cards = []
    if general := by_card.pop(None, None):
        first, *rest = [card for key, card in shown.items() if key not in by_card] or [Card()]
        cards = [_with_lines(first, general, footer), *rest]
    for key, own in by_card.items():
        cards.append(_with_lines(shown[key or ""], own, "" if cards else footer))
    return cards


def _with_lines(card: Card, said: Sequence[Said], footer: str) -> Card:
    headline, rest = headline_and_rest(said, card.body)
    tone = next((each.line.tone for each in reversed(said) if each.line.tone), None)
    body = "\n\n".join(filter(None, [lines(*rest).strip(), card.body]))
    colour = TONES[tone] if tone else card.colour
    return card.but(headline=headline, body=body, footer=footer, colour=colour)


def notice(text: str) -> Card:
    return Card(headline=text, private=True)


def last_warning(title: str, body: str, *buttons: Shown) -> Card:
    return Card(title, f"{body} This cannot be undone.", (buttons,), colour="red", private=True)
