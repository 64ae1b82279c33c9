"""The odds of a Metaforce check."""

from bot.cards.card import Card, lines, percent
from bot.cards.charts import Bar, chart, spread
from bot.play.house import House
from bot.play.metaforce.circumstances import Explained
from bot.play.text import signed
from rules import metaforce


def odds(explained: Explained, house: House, target: int | None) -> Card:
    chances = metaforce.check_odds(explained.check, house.check)
    totals = list(chances.totals)
    telling = [total for total in totals if 0.01 < chances.passes(total) < 0.999] or totals[:1]
    bars = [
        Bar(
            f"{total} or more", float(chances.passes(total)), "green" if total == target else "blue"
        )
        for total in sorted({*spread(telling, 11), *([] if target is None else [target])})
    ]
    verdict = ""
    if target is not None:
        passes, critical = float(chances.passes(target)), float(chances.is_critical(target))
        verdict = f"**Meets target {target}: {percent(passes)}** · critical {percent(critical)}"
    return Card(
        f"Odds of a check at {signed(explained.check.bonus)}",
        lines(
            *explained.lines,
            verdict,
            f"Mean total {float(chances.mean):.2f}, from {totals[0]} to {totals[-1]}",
        ),
        footer=f"{house.describe('check')} · exact",
        picture=chart("The total", bars),
    )
