"""Build the cards that say what is stored about a member, and those of Forget me."""

from bot.cards.buttons import Button
from bot.cards.parts import Card
from bot.cards.reply import confirmation_prompt, notice
from bot.table.text import count

FORGET_ME = Button("privacy.ask", label="Forget me", style="danger")
CONFIRM = Button("privacy.forget", label="Confirm", style="danger")
CANCEL = Button("privacy.cancel", label="Cancel")

PRIVACY = Card(
    title="What Tallykeeper stores",
    body=(
        "For each table where you play, or are named:\n"
        "- your Discord id and display name, and the ids of the server, channel and replies\n"
        "- your rolls and other moves, with their time and your notes\n"
        "- your characters, their sheets and macros, and any appointment as GM\n"
        "- the scenes and channels in which you have played\n\n"
        "It cannot read messages. The data stays in the database of whoever hosts this bot, "
        "until a GM or the host erases the table. A table's GMs can read and export all of it.\n\n"
        "**Forget me** removes your characters and GM appointments at every table, and takes your "
        "name, words and ratings out of the history. Shared tallies stand. Messages already in "
        "Discord, and exports or backups already made, are out of its reach."
    ),
    rows=((FORGET_ME(),),),
    private=True,
)


WARNING = confirmation_prompt(
    "Forget you everywhere?",
    "Your characters and GM appointments go from every table on every server.",
    CONFIRM(),
    CANCEL(),
)


def forgotten_notice(table_count: int) -> Card:
    return notice(f"You are gone from {count(table_count, 'table')}.")


def privacy_card(policy_url: str | None) -> Card:
    """Build the privacy card, with a link to the host's policy if their application gives one."""
    if not policy_url:
        return PRIVACY
    return PRIVACY.but(body=f"{PRIVACY.body}\n\nThe host's privacy policy: <{policy_url}>")
