"""What a member gets back."""

import re


def words(message):
    """All that a reader sees, without the bold."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    parts += [file.description for file in message.attachments]
    return "\n".join(filter(None, parts)).replace("**", "")


def buttons_on(message):
    return [button for row in message.components for button in row["components"]]


class Answer:
    """What one interaction brought. `"2/5" in answer` searches all of it."""

    def __init__(self, result):
        self.result = result
        self.form = result.modal
        self.messages = [m for m in [result.response, *result.followups] if m]
        self.text = "\n".join(map(words, self.messages))
        self.public = "\n".join(words(m) for m in self.messages if not m.ephemeral)
        self.private = "\n".join(words(m) for m in self.messages if m.ephemeral)
        self.buttons = [b["label"] for m in self.messages for b in buttons_on(m)]
        self.pings = {
            int(n) for m in self.messages for n in re.findall(r"<@(\d+)>", m.content or "")
        }
        self.refused = (
            len(self.messages) == 1 and bool(self.private) and not self.messages[0].embeds
        )

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<public: {self.public!r} private: {self.private!r} buttons: {self.buttons}>"

    def refuses(self, text):
        return self.refused and text in self.text
