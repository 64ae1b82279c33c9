import os

import pytest

from tests.process.browser import CHROMIUM, demo

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on the PATH")
async def test_an_evening_in_the_browser_outlives_a_restart(tmp_path):
    async with demo(tmp_path, dice=[2, 3, 4, 7, 8, 9, 1, 2, 3]) as table:
        await table.type("clock new", name="Alarm")
        await table.press("+1")
        await table.shows("GM ticked Alarm: 0/4 → 1/4")

        await table.be("Ana")
        await table.press("+1")
        await table.shows("Only a GM can tick Alarm")
        await table.type("wod", pool="1", task="Lock")
        await table.press("Try again")
        await table.press("Try again")
        await table.shows("1 die at difficulty 8")

        await table.type("extended start", name="Ritual", goal=5)
        await table.press("Roll")
        await table.submit(pool="3")
        await table.shows("0/5 → 3/5")
        await table.press("Roll")
        await table.shows("Botch")
        await table.be("GM")
        await table.press("Lose 1")
        await table.shows("3/5 → 2/5")

    async with demo(tmp_path, dice=[9]) as table:
        await table.shows("Alarm 1/4")
        await table.shows("Ritual 2/5")
        await table.be("Ana")
        await table.type("wod", pool="1", task="Lock")
        await table.shows("1 die at difficulty 9")
