"""Build the recap, and the button that publishes a wrap-up."""

from bot.cards.buttons import Button, ButtonRow
from bot.cards.layout import Layout
from bot.cards.parts import Card
from bot.cards.words import lines
from bot.features.board.cards import board_row, bring_up_menu
from bot.features.evenings.digest import Digest
from bot.features.evenings.moves.wrapping import Publishing
from bot.features.history.cards.entries import PAGE
from bot.table.members import absences, waits_of
from bot.table.seen import Seen
from bot.table.text import count, listed
from bot.table.tracker import Tracker

MOST_WAITS, MOST_NEWS = 10, 20

AWAY = "You are away until you act, or use `/table away back:True`."

PUBLISH = Button("wrapup.publish", "Publish", "primary")


def offer_publish(offer: Publishing) -> ButtonRow:
    return (PUBLISH(offer.draft_id, offer.fingerprint),)


def recap(digest: Digest, view: Seen, table_id: int) -> Card:
    everywhere = [each for each in view.in_any_scene(Tracker) if _waits_for_me(view, each)]
    here = [each for each in everywhere if each.is_in(view.scene)]
    others = {each.scene or table_id for each in everywhere if not each.is_in(view.scene)}
    waiting = lines(
        AWAY if view.audience.member in absences(view) else "",
        *(board_row(each, view) for each in here[:MOST_WAITS]),
        "More waits on `/board`." if here[MOST_WAITS:] else "",
        f"You are awaited in {listed(f'<#{each}>' for each in sorted(others))}." if others else "",
    )
    awaited = {each.id for each in here[:MOST_WAITS]}
    rest = digest._replace(news=[x for x in digest.news if x.tracker.id not in awaited])
    verdict = count(len(here), "thing waits", "things wait") if here else "nothing waits"
    news = _news(rest) if rest.news or not digest.news else ""
    entries = digest.stretch.entries
    return Card(
        headline=f"**Recap**: {verdict} for you{' here' if others else ''}",
        body="\n\n".join(filter(None, [waiting, news, _wrap_up(digest)])),
        rows=(bring_up_menu(here, view), (PAGE(0, "", "", label="Entries"),)),
        footer=count(entries, "new entry", "new entries") if entries else "",
        private=True,
    )


def _waits_for_me(view: Seen, tracker: Tracker) -> bool:
    awaited = {wait.member for wait in waits_of(view, tracker)}
    return view.audience.member in awaited or (view.audience.gm and None in awaited)


def _news(digest: Digest) -> str:
    if not digest.news:
        return f"Nothing has changed {digest.reach}."
    return lines(f"__What has changed {digest.reach}__", *digest.rows(MOST_NEWS))


def _wrap_up(digest: Digest) -> str:
    """Repeat the last wrap-up, if the reader has not played since or nothing has changed."""
    is_wanted = digest.stretch.start == "wrap-up" or not digest.news
    if not is_wanted or not (last := digest.wrap_up):
        return ""
    layout = Layout.of(last.lines)
    return lines(
        f"__The last wrap-up, <t:{int(last.at.timestamp())}:R>__", layout.words, layout.changes
    )
