import pytest

from rules import blades, clocks
from tests.support.dice import Scripted


@pytest.mark.parametrize(
    ("pool", "faces", "grade", "stress", "ticks"),
    [
        (2, [1, 3], "bad", 3, 1),
        (2, [4, 5], "partial", 1, 2),
        (2, [6, 2], "full", 0, 3),
        (3, [6, 2, 6], "critical", -1, 5),
        (0, [6, 2], "bad", 4, 1),
        (0, [6, 6], "full", 0, 3),
    ],
)
def test_a_roll(pool, faces, grade, stress, ticks):
    rolled = blades.roll(Scripted(*faces), pool)
    assert (rolled.grade.value, rolled.stress, rolled.ticks) == (grade, stress, ticks)


def test_a_clock_stops_at_both_ends():
    assert [clocks.tick(3, by, 4) for by in (-9, -1, 1, 2)] == [0, 2, 4, 4]
