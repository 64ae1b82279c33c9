"""`/help`: one page for each file in `topics`, whose first line is its title."""

from importlib.resources import files

from bot.cards.card import Button, Card, custom_id

PAGES = {
    page.name.removesuffix(".md").partition("-")[2]: page.read_text("utf-8").partition("\n")[::2]
    for page in sorted(files("bot.cards").joinpath("topics").iterdir(), key=lambda page: page.name)
}
TITLES = {topic: title.removeprefix("# ") for topic, (title, _) in PAGES.items()}


def topic_card(topic: str) -> Card:
    others = [
        Button(title, custom_id("help", key)) for key, title in TITLES.items() if key != topic
    ]
    rows = tuple(tuple(others[start : start + 3]) for start in range(0, len(others), 3))
    return Card(TITLES[topic], PAGES[topic][1].strip(), rows, private=True)
