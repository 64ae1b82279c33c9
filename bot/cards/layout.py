"""Sort the lines of a move into a headline, text and small print, for the reply and the history.

A move is what one command or button does. Its output is a list of `Line`s, each with a `part`
that says where on the card it belongs.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.cards.limits import LONGEST_HEADLINE, shortened_headline, utf16_length
from bot.cards.parts import Card
from bot.cards.words import join_lines
from bot.table.text import join_with_dots, pieces_of
from bot.table.values import Line, Part, Tone, leading_line, with_bold_names

COLOUR_BY_TONE: dict[Tone, str] = {"good": "green", "mixed": "yellow", "bad": "red"}


class Layout(NamedTuple):
    """The lines of one move, in the order in which they are read."""

    verdict: str
    """Who did what, and how it came out."""
    words: str
    """Reasons, warnings and notes."""
    throws: str
    """Rows of dice."""
    changes: str
    """A row for each figure that changed."""
    small_print_pieces: tuple[str, ...]
    """How the result was worked out. These are the lines whose `part` is "working"."""

    @classmethod
    def of(cls, said: Sequence[Line], headline: str = "") -> Self:
        """Group lines by their `part`. If none is a verdict, use `headline` or the first line."""
        lines = said if headline else _with_a_verdict(said)

        def texts(part: Part) -> list[str]:
            return [line.text for line in lines if line.part == part]

        return cls(
            verdict=_join_verdicts(texts("verdict")) or headline,
            words=join_lines(*texts("words")).strip(),
            throws=join_lines(*texts("throw")),
            changes=join_lines(*texts("change")).strip(),
            small_print_pieces=tuple(texts("working")),
        )

    def small_print(self, *more: str) -> str:
        """Join `small_print_pieces` and then `more` into one line, without repeats."""
        distinct_pieces = dict.fromkeys([*self.small_print_pieces, *more])
        return join_with_dots(*distinct_pieces)


def _with_a_verdict(said: Sequence[Line]) -> Sequence[Line]:
    """If no line is a verdict, turn the leading line into the verdict."""
    lead = leading_line(said)  # It is a verdict, if any line is.
    if lead.part == "verdict":
        return said
    # A message to the GMs may say only how an NPC's roll was worked out. It would be nothing but
    # small print, so all of it becomes the verdict.
    is_all_small_print = all(line.part == "working" for line in said)
    if is_all_small_print:
        return [line.but(part="verdict") for line in said]
    return [line.but(part="verdict") if line == lead else line for line in said]


def laid_out(said: Sequence[Line], card: Card, number: str) -> Card:
    """Return the card with the move's lines added.

    `card` shows a tracker, such as a clock, or is blank. `number` is the move's number in the
    history, such as `#12`, and ends the small print.
    """
    layout = Layout.of(said, card.headline)

    # A verdict that is too long for a headline is cut short there, and given whole in the body.
    headline = layout.verdict
    verdict_in_body = ""
    readable_verdict = with_bold_names(layout.verdict)  # Stored text has a tag for each name.
    if utf16_length(readable_verdict) > LONGEST_HEADLINE:
        headline = shortened_headline(readable_verdict)
        verdict_in_body = layout.verdict

    # The tracker's own body and footer do not repeat what the move has said.
    tracker_body = card.body
    if tracker_body == layout.verdict:
        tracker_body = ""
    already_said = set(pieces_of(layout.changes))
    tracker_footer = [piece for piece in pieces_of(card.footer) if piece not in already_said]

    colour = card.colour  # The last line that has a tone overrides this.
    for line in said:
        if line.tone:
            colour = COLOUR_BY_TONE[line.tone]

    has_note = any(line.member for line in said)  # A note's line records who typed it.
    # A message with dice, a change or a note is a record of play, and is never edited later.
    is_record = bool(layout.throws or layout.changes or has_note)
    return card.but(
        headline=headline,
        plain_text=join_lines(layout.words, card.plain_text),
        body=join_lines(verdict_in_body, layout.throws, tracker_body, layout.changes),
        footer=layout.small_print(*tracker_footer, number),
        colour=colour,
        is_record=is_record,
    )


def _join_verdicts(verdicts: Sequence[str]) -> str:
    """Join verdicts into one line. If there are several, end each as a sentence."""
    if len(verdicts) == 1:
        return verdicts[0].strip()
    sentences = []
    for verdict in verdicts:
        sentence = verdict.strip()
        if not sentence.endswith((".", "!", "?")):
            sentence += "."
        sentences.append(sentence)
    return " ".join(sentences)
