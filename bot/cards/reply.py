"""The reply to any move: what was said, then the face of what it concerns."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, custom_id, face, lines
from bot.play.refusal import NoGm, Refusal
from bot.play.secret_rolls import SecretRoll
from bot.play.state import Played
from bot.play.values import PLAYERS, Audience, Line
from bot.play.view import View

TONES = {"good": "green", "mixed": "yellow", "bad": "red"}


def reply(played: Played) -> list[Card]:
    """What is private comes first: Discord shows a command's options on its first reply."""
    entry = played.entry
    said = [line for line in (entry.lines if entry else ()) if line.is_for(played.audience)]
    aloud = [line for line in said if not line.secret]
    aside = [*(line for line in said if line.secret), *played.whispers]
    public_faces, own_faces = _faces(played, PLAYERS), _faces(played, played.audience)
    footer = " · ".join(filter(None, [f"#{entry.label}", entry.rules])) if entry else ""

    public = _cards(aloud, public_faces, footer) if aloud or not aside else []
    if public:
        public[0] = replace(public[0], pings=played.pings)
        own_faces = [card for card in own_faces if card not in public_faces]
    private = _cards(aside, own_faces, footer) if aside or not entry else []
    return [*(replace(card, private=True) for card in private), *public]


def _faces(played: Played, audience: Audience) -> list[Card]:
    if not played.shown:
        return []
    view = played.after.view(audience)
    return [face(view.trackers[key], view) for key in played.shown if key in view.trackers]


def _cards(said: Sequence[Line], faces: list[Card], footer: str) -> list[Card]:
    if not said:
        return faces
    first, *rest = faces or [Card()]
    tone = next((line.tone for line in reversed(said) if line.tone), None)
    body = "\n\n".join(filter(None, [lines(*(line.text for line in said)).strip(), first.body]))
    colour = TONES[tone] if tone else first.colour
    return [replace(first, body=body, footer=footer, colour=colour), *rest]


def notice(text: str) -> Card:
    return Card(body=text, private=True, bare=True)


def refusal(error: Refusal) -> Card:
    if isinstance(error, NoGm):
        offer = Button("Become GM", custom_id("gm.claim"), "primary")
        return replace(notice(str(error)), rows=((offer,),))
    return notice(str(error))


@face.register
def _secret_roll(roll: SecretRoll, view: View) -> Card:
    if roll.revealed:
        return Card()
    if roll.lines:
        return Card(colour="grey", rows=((Button("Reveal", custom_id("secret.reveal", roll.id)),),))
    return Card(colour="grey", rows=((Button("Show", custom_id("secret.show", roll.id)),),))
