import pytest

pytestmark = pytest.mark.in_memory


async def test_blades(gm, ana):
    assert "Bad outcome" in await ana("/blades action dice:0", dice=[6, 2])
    assert "Full success" in await ana("/blades action dice:0", dice=[6, 6])
    assert "Critical success" in await ana("/blades action dice:2", dice=[6, 6])
    assert "Take 2 Stress" in await ana("/blades resist dice:1", dice=[4])
    assert "clear 1 Stress" in await ana("/blades resist dice:2", dice=[6, 6])
    await gm("/clock new name:Project segments:8")
    assert (await ana("/blades fortune dice:1 clock:Project")).refuses("Only a GM")
    assert (await gm("/blades fortune dice:1 clock:Project secret:blind")).refuses("`clock`")
    assert "0/8 → 5/8" in await gm("/blades fortune dice:2 clock:Project", dice=[6, 6])
