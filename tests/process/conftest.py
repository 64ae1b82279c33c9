import pytest

from tests.process.running import running
from tests.process.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def patience():
    """Seconds that the bot waits for a locked database."""
    return 60


@pytest.fixture
async def bot(discord, tmp_path, patience):
    """`tallykeeper run`, with a tally of 0/500 called Ritual in channel 1."""
    async with running(discord, tmp_path, TEST_BUSY_SECONDS=patience) as process:
        await discord.ask("extended start", name="Ritual", goal=500)
        yield process
