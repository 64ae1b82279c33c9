"""Write the phrases that many cards share."""

import re
from collections.abc import Iterable, Sequence

from bot.table.state import Ping
from bot.table.text import join_words
from bot.table.tracker import Wait
from bot.table.values import Person, with_bold_names

# A character after a backslash, or the marks for bold, underlined or struck text.
ESCAPE_OR_MARKDOWN = re.compile(r"\\(?P<escaped>.)|\*\*|__|~~")
ROUNDING_ERROR = 1e-12  # A chance this close to 1 is a certainty that lost precision as a float.
ONE_PERCENT = 0.01
HALF_A_TENTH_PERCENT = 0.0005


def join_lines(*parts: str) -> str:
    """Join the parts that are not empty, one to a line."""
    return "\n".join([part for part in parts if part])


def describe_waits(waits: Iterable[Wait], pinged: Sequence[Wait] = ()) -> str:
    """Say who is awaited, as in "Waiting for Ana and Ben to soak".

    `pinged` are the waits that a ping on the same card has just named. They are left out, and their
    verb is not repeated: after "@Ana, your soak" comes "Also waiting for Ben", without "to soak".
    """
    pinged_verbs = {wait.verb for wait in pinged}
    people_by_verb: dict[str, list[Person | str]] = {}
    for wait in waits:
        if wait in pinged:
            continue
        verb = "" if wait.verb in pinged_verbs else wait.verb
        awaited = wait.person or "a GM"
        people_by_verb.setdefault(verb, []).append(awaited)
    if not people_by_verb:
        return ""

    clauses = []
    for verb, people in people_by_verb.items():
        if verb:
            clauses.append(f"{join_words(people)} to {verb}")
        else:
            clauses.append(join_words(people))
    whom = ", and ".join(clauses)
    if pinged:
        return f"Also waiting for {whom}."
    return f"Waiting for {whom}."


def ping_line(pings: Iterable[Ping], headline: str) -> str:
    """Write "@Ana @Ben, your roll."

    On an NPC's turn the GM reads "your roll for Ghoul", unless `headline` names the NPC already.
    """
    mentions_by_task: dict[str, list[str]] = {}
    for ping in pings:
        task = ping.wait.ping_text
        person = ping.wait.person
        is_for_npc = person is not None and person.is_npc
        if is_for_npc and str(person) not in headline:
            task += f" for {person}"
        mentions_by_task.setdefault(task, []).append(f"<@{ping.member}>")

    sentences = []
    for task, mentions in mentions_by_task.items():
        members = " ".join(mentions)
        sentences.append(f"{members}, your {task}.")
    return " ".join(sentences)


def percent(chance: float, *, whole: bool = False) -> str:
    """Write a chance from 0 to 1 as a percentage. Only 0 reads 0%, and only a certainty 100%.

    It has one decimal, unless `whole` is set and it lies between 1% and 99%.
    """
    if 0 < chance < HALF_A_TENTH_PERCENT:
        return "under 0.1%"
    if 1 - HALF_A_TENTH_PERCENT <= chance < 1 - ROUNDING_ERROR:
        return "over 99.9%"
    if whole and ONE_PERCENT <= chance <= 1 - ONE_PERCENT:
        # Unlike `round`, this rounds a half up, even if a float stores it as a hair less.
        return f"{int(100 * chance + 0.5 + ROUNDING_ERROR)}%"
    number = f"{100 * chance:.1f}".removesuffix(".0")
    return f"{number}%"


def unformatted(text: str) -> str:
    """Strip the Markdown, since a menu, a form or a footer would show its marks literally."""
    markdown = with_bold_names(text)  # This turns stored member tags into names.
    # An escaped character loses only its backslash, and a mark is dropped.
    return ESCAPE_OR_MARKDOWN.sub(lambda match: match["escaped"] or "", markdown)
