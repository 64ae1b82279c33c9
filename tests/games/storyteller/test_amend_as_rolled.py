"""A roll that is amended to other terms leaves the table as that roll on those terms would have.

Each seeded case is played at two tables with the same dice. At one the roll is made on the wrong
terms and amended, once or twice. At the other it is made on the right terms.
"""

import random
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import pytest

from bot.features.again.moves import RepeatableRoll
from bot.features.history.entry_search import count_faces
from bot.games.storyteller.moves import pools
from bot.games.storyteller.trackers.attempts import Attempt
from bot.games.storyteller.trackers.kept_rolls import ExtraDice, KeptRoll
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.table.journal import DieKind
from bot.table.values import rewrite
from tests.support.dice import Scripted
from tests.support.game import open_game

FACES = [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10]
# Ids and times differ between tables. `shown` notes that a track's figures stood on a card.
NOT_COMPARED = re.compile(
    r'"revision":\d+|"[0-9a-f]{16}"|"m?\d{15,}(-\w+)?"|"until":\d+|"shown":(null|\{.*?\})'
)


class Terms(NamedTuple):
    dice: int
    difficulty: int
    specialty: bool
    willpower: bool

    @classmethod
    def at_random(cls, chance):
        flags = chance.random() < 0.4, chance.random() < 0.3
        return cls(chance.randint(1, 4), chance.randint(4, 8), *flags)

    def typed(self, earlier_failures=0):
        difficulty = self.difficulty - earlier_failures
        return (
            f"pool:{self.dice} difficulty:{difficulty} "
            f"specialty:{self.specialty} willpower:{self.willpower}"
        )

    def amending(self, earlier):
        return (
            f"/amend difficulty:{self.difficulty} dice:{self.dice - earlier.dice} "
            f"specialty:{self.specialty} willpower:{self.willpower}"
        )


async def plain(game, terms):
    await game.ana(f"/wod {terms.typed()}")


async def retried(game, terms):
    await game.ana("/wod pool:1 task:Lock difficulty:3", dice=[2])
    await game.ana("/wod pool:1 task:Lock", dice=[2])
    await game.ana(f"/wod task:Lock {terms.typed(earlier_failures=2)}")


async def for_a_clock(game, terms):
    await game.gm("/clock new name:Next visibility:hidden")
    await game.gm("/clock new name:Door segments:2")
    await game.gm("/clock edit name:Door then:Next sealed:It opens")
    await game.ana(f"/wod task:Pick clock:Door {terms.typed()}")


async def extended(game, terms):
    await game.gm("/extended start name:R goal:3 difficulty:4 max_rolls:2 clock:Patrol interval:1d")
    await game.ben("/extended roll name:R pool:1", dice=[7])
    await game.ana(f"/extended roll name:R {terms.typed()}")


async def with_a_standing_ruling(game, terms):
    await game.gm("/extended start name:R goal:4 on_botch:lose-all visibility:veiled")
    await game.ben("/extended roll name:R pool:2", dice=[7, 7])
    await game.ana(f"/extended roll name:R {terms.typed()}")


async def last_of_a_team(game, terms):
    await game.gm("/extended start name:R goal:3 clock:Patrol")
    await game.gm("/teamwork start name:T members:@Ana @Ben toward:R")
    await game.ben("/teamwork roll name:T pool:1", dice=[7])
    await game.ana(f"/teamwork roll name:T {terms.typed()}")


async def first_of_a_team(game, terms):
    await game.gm("/teamwork start name:T members:@Ana @Ben")
    await game.ana(f"/teamwork roll name:T {terms.typed()}")


async def resisted(game, terms):
    await game.ben("/resisted start name:C opponent:@Ana goal:2 pool:1")
    await game.ana(f"/resisted roll name:C {terms.typed()}", dice=[6])


KINDS = [
    plain,
    retried,
    for_a_clock,
    extended,
    with_a_standing_ruling,
    last_of_a_team,
    first_of_a_team,
    resisted,
]


async def stored(game):
    trackers = (await game.every_tracker()).values()
    return {each.id: each for each in trackers if not isinstance(each, ExtraDice)}


async def comparable(game):
    """Every tracker, without ids, and with each typed pool as the pool that it would roll."""
    table = await game.store.read_table(game.request(game.ana))

    def as_rolled(part):
        if isinstance(part, PreparedPool):
            return part.but(more_dice=0)  # That only explains its number of dice.
        if not isinstance(part, TypedPool):
            return part
        pool = pools.prepare(table, table.me, part).without_willpower().pool
        return TypedPool(text=str(pool))

    bodies = []
    for tracker in (await stored(game)).values():
        if isinstance(tracker, KeptRoll):
            continue
        if isinstance(tracker, RepeatableRoll):
            tracker = tracker.but(asked=rewrite(Attempt(**tracker.asked), as_rolled).model_dump())
        bodies.append(NOT_COMPARED.sub("", rewrite(tracker, as_rolled).model_dump_json()))
    return sorted(bodies)


async def set_up(game, edition):
    await game.gm(f"/table rules edition:{edition}")
    await game.gm("/clock new name:Patrol")
    await game.ana("/track name:Willpower max:5")


async def faces_counted(game):
    faces_by_die = await count_faces(game.env.bot, game.request(), game.ana.id)
    return faces_by_die.get(DieKind(10, False), Counter())


async def amend(game, terms, earlier):
    answer = await game.gm(terms.amending(earlier))
    if answer.refuses("Which one"):
        answer = await game.gm.press(answer, "Ana")
    assert not answer.refused, answer


async def check(tmp_path, kind, seed):
    chance = random.Random(f"{kind.__name__} {seed}")
    edition = chance.choice(["revised", "20th", "2nd"])
    all_terms = list(dict.fromkeys(Terms.at_random(chance) for _ in range(chance.randint(2, 4))))
    faces = chance.choices(FACES, k=30)

    async with open_game(f"sqlite:///{tmp_path}/right.db") as game:
        await set_up(game, edition)
        game.dice.then = Scripted(*faces)
        await kind(game, all_terms[-1])
        as_rolled = await comparable(game)

    async with open_game(f"sqlite:///{tmp_path}/amended.db") as game:
        await set_up(game, edition)
        game.dice.then = Scripted(*faces)
        await kind(game, all_terms[0])
        states = []
        for earlier, terms in pairwise(all_terms):
            states.append(await stored(game))
            await amend(game, terms, earlier)
        assert await comparable(game) == as_rolled

        drawn = Counter(faces[: len(faces) - len(game.dice.then.faces)])
        earlier_rolls = Counter([2, 2]) if kind is retried else Counter()
        assert await faces_counted(game) == drawn + earlier_rolls
        game.dice.then = None  # From here on, drawing a die fails the test.

        for state in reversed(states):
            await game.gm("/undo")
            assert await stored(game) == state
        if states:
            await amend(game, all_terms[-1], all_terms[0])
        assert await comparable(game) == as_rolled


@pytest.mark.parametrize("kind", [retried, last_of_a_team])
async def test_an_amended_roll_is_that_roll_on_those_terms(tmp_path, kind):
    await check(tmp_path, kind, seed=0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 7))
@pytest.mark.parametrize("kind", KINDS)
async def test_the_same_for_every_kind_of_roll(tmp_path, kind, seed):
    await check(tmp_path, kind, seed)
