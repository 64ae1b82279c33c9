"""Make the reply to any move: what it said, on the cards of the trackers that it shows.

A move is what one command or button does, and its *actor* is the member who made it. A move that
only looks has no journal `entry`. An *offer* is a next step, such as Try again, that gets buttons.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

from bot.cards.buttons import ButtonRow, Control
from bot.cards.dice import wants_pictures
from bot.cards.layout import laid_out
from bot.cards.more_button import BROUGHT_UP, MORE, buttons_fingerprint, collapsed, wrap_into_rows
from bot.cards.parts import Card
from bot.cards.words import describe_waits, join_lines
from bot.table.members import waits_of
from bot.table.refusal import Offer, Refusal
from bot.table.seen import Outdated, Seen
from bot.table.state import MoveResult, SpokenLine
from bot.table.text import escape, shorten
from bot.table.tracker import Tracker, Wait
from bot.table.values import PLAYERS, Audience, Line
from rules import RuleError

CardOf: TypeAlias = Callable[[Any, Seen], Card]
"""A function that makes a tracker's card, with its state and its buttons."""
OfferButtons: TypeAlias = Callable[[Any], ButtonRow]
"""A function that makes the buttons for one offer of a move or a refusal."""
OnAnyCard: TypeAlias = Callable[[Tracker, Seen, bool], ButtonRow]
"""A function that adds buttons to any tracker's card. The bool is `card_of`'s `is_brought_up`."""
Cards: TypeAlias = dict[str, Card]
"""Cards by the id of the tracker that each shows."""
NO_TRACKER = ""
"""The key of a card that shows no tracker."""
LONGEST_RULE_ERROR = 800


@dataclass(frozen=True)
class Replies:
    """Turns moves and refusals into cards, with the functions that the manifests list."""

    cards: Mapping[type[Tracker], CardOf]
    offers: Mapping[type[Offer], OfferButtons]
    on_any_card: Sequence[OnAnyCard]

    def to_move(self, result: MoveResult) -> list[Card]:
        """Make a move's messages.

        What is private comes first, because Discord shows a command's options on its first reply.
        """
        public_lines = []
        secret_lines = []
        for said in result.said:
            if not said.line.secret:
                public_lines.append(said)
            elif said.line.is_for(result.audience):
                secret_lines.append(said)
        private_lines = [*secret_lines, *result.said_to_actor]
        entry_number = f"#{result.entry.label}" if result.entry else ""

        players_cards = {
            tracker_id: card
            for tracker_id, card in self._tracker_cards(result, PLAYERS).items()
            if tracker_id not in result.shown_privately
        }
        public: Cards = {}
        is_wholly_private = bool(private_lines) and not public_lines
        if not is_wholly_private:
            public = _with_lines(players_cards, public_lines, entry_number)

        private: Cards = {}
        only_looked = not result.entry
        if private_lines or only_looked:
            actors_cards = self._tracker_cards(result, result.audience)
            if public:  # Do not repeat in private a card that the actor gets in public.
                actors_cards = _those_that_differ(actors_cards, players_cards)
            # The history records secret lines, but not those that are said only to the actor.
            private_number = entry_number if secret_lines else ""
            private = _with_lines(actors_cards, private_lines, private_number)

        cards = self._finish_private(result, private, has_public_cards=bool(public))
        cards += self._finish_public(result, public)
        as_pictures = wants_pictures(Seen(result.view, PLAYERS))
        return [card.but(shows_dice_as_pictures=as_pictures) for card in cards]

    def to_refusal(self, error: Refusal | RuleError) -> Card:
        """Make the private message for a refusal.

        If a button of an outdated card was pressed, the message also has that card as it is now.
        """
        if isinstance(error, RuleError):
            return notice(escape(shorten(str(error), LONGEST_RULE_ERROR)))
        card = Card()
        if isinstance(error, Outdated):
            card = self._present_card(error)
        headline, _, further_lines = str(error).partition("\n")
        plain_text = join_lines(further_lines, card.headline, card.plain_text)
        card = card.but(headline=headline, plain_text=plain_text)
        return self._as_private(card, error.offers)

    def card_of(self, tracker: Tracker, view: Seen, *, is_brought_up: bool = True) -> Card:
        """Make the card of a tracker as that view has it, with all of its buttons.

        A card `is_brought_up` if someone asked to see it, and no move changed anything.
        """
        make_card = self.cards.get(type(tracker), _summary_card)
        card = make_card(tracker, view)
        rows = list(card.rows)
        for make_row in self.on_any_card:
            rows.append(make_row(tracker, view, is_brought_up))
        filled_rows = tuple(row for row in rows if row)
        return card.but(headline=card.headline or tracker.summary(view), rows=filled_rows)

    def _present_card(self, error: Outdated) -> Card:
        """Make the up-to-date card of the tracker whose old card was pressed."""
        view = error.seen
        tracker = view.get(Tracker, error.tracker_id)
        if tracker is None:
            return Card()
        card = _without_repeated_headline(self.card_of(tracker, view))
        sentence = describe_waits(_waits_not_on_card(card, tracker, view))
        return card.but(waiting_sentence=sentence, shows_dice_as_pictures=wants_pictures(view))

    def _tracker_cards(self, result: MoveResult, audience: Audience) -> Cards:
        """Make the card of each tracker that the move shows, as the audience may see it."""
        view = Seen(result.view, audience)
        is_brought_up = result.entry is None
        cards = {}
        for tracker_id, is_whole in result.shown.items():
            tracker = view.get(Tracker, tracker_id)
            if tracker is None:
                continue
            card = self.card_of(tracker, view, is_brought_up=is_brought_up)
            if not is_whole:  # The move shows only the tracker's buttons, and whose turn it is.
                card = card.but(title="", body="", footer="", picture=None)
            waits = _waits_not_on_card(card, tracker, view)
            cards[tracker_id] = card.but(
                waiting_sentence=_waiting_sentence(waits, result),
                more_button=_more_button(card, tracker_id, is_brought_up=is_brought_up),
            )
        return cards

    def _finish_public(self, result: MoveResult, cards: Cards) -> list[Card]:
        """Cut each card's buttons down to one row, and give the card its pings.

        The first card gets the move's offers, and any ping that is about no other card. If the move
        rolled dice in public, that card is also marked `is_record`, so that it is never edited.
        """
        offers = [offered.offer for offered in result.offers if not offered.private]
        finished: list[Card] = []
        for tracker_id, card in cards.items():
            is_first = not finished
            if is_first:
                offered_buttons = self._buttons(offers)
                other_ids = cards.keys() - {tracker_id}
                pings = [ping for ping in result.pings if ping.tracker_id not in other_ids]
                is_record = card.is_record or _has_public_dice(result)
            else:
                offered_buttons = ()
                pings = [ping for ping in result.pings if ping.tracker_id == tracker_id]
                is_record = card.is_record
            # A card with no tracker has no buttons to hide, so this blank More is never shown.
            more_button = card.more_button or MORE()
            row = collapsed(card.rows, offered_buttons, more_button)
            finished.append(card.but(rows=(row,), pings=tuple(pings), is_record=is_record))
        return finished

    def _finish_private(
        self, result: MoveResult, cards: Cards, *, has_public_cards: bool
    ) -> list[Card]:
        """Make each card private. The first gets the offers that no public card carries."""
        offers = []
        for offered in result.offers:
            if offered.private or not has_public_cards:
                offers.append(offered.offer)
        finished = []
        for card in cards.values():
            finished.append(self._as_private(card, offers))
            offers = []
        return finished

    def _as_private(self, card: Card, offers: Sequence[Offer]) -> Card:
        """Make a card private. It shows all of its buttons, since they are in nobody else's way."""
        buttons = [*chain.from_iterable(card.rows), *self._buttons(offers)]
        return card.but(rows=wrap_into_rows(buttons), private=True)

    def _buttons(self, offers: Sequence[Offer]) -> ButtonRow:
        buttons: list[Control] = []
        for offer in offers:
            make_buttons = self.offers[type(offer)]
            buttons += make_buttons(offer)
        return tuple(buttons)


def _summary_card(tracker: Tracker, view: Seen) -> Card:
    return Card(body=tracker.summary(view))


def _more_button(card: Card, tracker_id: str, *, is_brought_up: bool) -> Control:
    """Make the More button, which shows the buttons that do not fit in a public card's one row."""
    fingerprint = buttons_fingerprint(card.rows)
    if is_brought_up:
        return MORE(tracker_id, fingerprint, BROUGHT_UP)
    return MORE(tracker_id, fingerprint)


def _those_that_differ(cards: Cards, others: Cards) -> Cards:
    return {key: card for key, card in cards.items() if card != others.get(key)}


def _has_public_dice(result: MoveResult) -> bool:
    if result.entry is None:
        return False
    return any(not throw.secret for throw in result.entry.throws)


def _waiting_sentence(waits: Sequence[Wait], result: MoveResult) -> str:
    """Write "Waiting for …", leaving out whoever was just pinged.

    After a move that made an entry, write nothing if only its own actor is awaited.
    """
    actor = result.audience.member
    waits_only_for_actor = all(wait.member and wait.member == actor for wait in waits)
    if result.entry and waits_only_for_actor:
        return ""
    pinged = [ping.wait for ping in result.pings if ping.wait in waits]
    return describe_waits(waits, pinged)


def _waits_not_on_card(card: Card, tracker: Tracker, view: Seen) -> list[Wait]:
    """List whom the tracker waits for, except the first if the card's own text names them."""
    waits = waits_of(view, tracker)
    if card.body_names_first_wait:
        return waits[1:]
    return waits


def _without_repeated_headline(card: Card) -> Card:
    if card.body == card.headline:
        return card.but(body="")
    return card


def _with_lines(tracker_cards: Cards, all_said: Sequence[SpokenLine], entry_number: str) -> Cards:
    """Put each line on the card of the tracker that it is about.

    The other lines go on the first card that has none of its own, or else on a blank one.
    """
    general_lines: list[Line] = []
    lines_by_tracker: dict[str, list[Line]] = {}
    for said in all_said:
        if said.tracker_id and said.tracker_id in tracker_cards:
            lines_by_tracker.setdefault(said.tracker_id, []).append(said.line)
        else:
            general_lines.append(said.line)
    without_lines = [key for key in tracker_cards if key not in lines_by_tracker]

    if general_lines:
        main_id = without_lines[0] if without_lines else NO_TRACKER
        lines_by_tracker = {main_id: general_lines, **lines_by_tracker}  # Its card comes first.
    cards: Cards = {}
    for tracker_id, own_lines in lines_by_tracker.items():
        card = tracker_cards.get(tracker_id, Card())
        cards[tracker_id] = laid_out(own_lines, card, entry_number)
        entry_number = ""  # Only the first card shows it.

    # If every line is about a tracker, leave out the trackers with no lines. Showing one of those
    # beside the news of another would give away that the two are linked.
    if cards and not general_lines:
        return cards
    for tracker_id, card in tracker_cards.items():
        if tracker_id not in cards:
            cards[tracker_id] = _without_repeated_headline(card)
    return cards


def notice(text: str) -> Card:
    """Return a private card of one line."""
    return Card(headline=text, private=True)


def confirmation_prompt(title: str, body: str, *buttons: Control) -> Card:
    """Return the private card that asks before something that cannot be undone."""
    warning = f"{body} This cannot be undone."
    return Card(title=title, body=warning, rows=(buttons,), colour="red", private=True)
