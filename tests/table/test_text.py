import pytest

pytestmark = pytest.mark.in_memory


@pytest.mark.parametrize(
    ("made", "typed"),
    [
        ("Café Noir", "  cafe\u0301   NOIR "),
        ("Ana’s “Plan”", 'ana\'s "plan"'),
        ("Straße", "STRASSE"),
        ("ＡＢＣ１", "abc1"),
        ("警報", "警\u200b報"),
        ("Тревога", "тревога"),
        ("🔥\ufe0f Fire", "🔥fire"),
    ],
)
async def test_names_match_however_they_are_typed(gm, made, typed):
    await gm("/clock new", name=made)
    assert f"ticked {made}" in await gm("/clock tick", name=typed)


@pytest.mark.parametrize("name", [" ", "\u200b", "\u3164", "\u2800\u200d", "\ufe0f", "\u0301"])
async def test_a_name_that_cannot_be_seen_is_refused(gm, name):
    assert (await gm("/clock new", name=name)).refuses("blank")
