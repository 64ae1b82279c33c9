"""Text as people type and paste it, in every field."""

import re

import pytest

from tests.support import limits
from tests.support.walking import Walker

MARKUP = "**x** `y` [a](http://b) <@1> ||z|| ~~w~~ @everyone"


@pytest.mark.parametrize(
    "text",
    ["*" * 80, "😀" * 80, "x" * 6000, "\u200b \u3164", "9" * 300, "a\x00\nb:\u202e ⑦ ½ ²"],
    ids=["escaped", "emoji", "longest", "invisible", "digits", "controls"],
)
@pytest.mark.parametrize("everywhere", [False, True], ids=["names", "all"])
async def test_any_text_in_any_field_gets_a_reply_that_fits(game, gm, text, everywhere):
    game.dice.loosen()
    walker = Walker(game, gm, [text], everywhere=everywhere, skip_buttons={"Forget me"})
    await walker.everything()  # The harness fails on an apology, and on any broken limit.
    assert len(walker.answers) > 200


async def test_markdown_in_any_field_stays_text(game):
    game.dice.loosen()
    seat = game.join("Hal", nick="**x** <@1>")
    await game.gm("/gm add", member=seat)
    walker = Walker(game, seat, [MARKUP], skip_buttons={"Forget me"})
    await walker.everything()
    shown = [
        text
        for answer in walker.answers
        for m in answer.messages
        for text in (m.content, *(e.description for e in m.embeds), *(e.title for e in m.embeds))
        if text
    ]
    assert sum("\\*\\*x\\*\\*" in text for text in shown) > 100
    for text in shown:
        assert not re.search(r"\*\*x\*\*|`y`|\[a\]|http://b|<@1>|\|\|z|~~w", text), text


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


async def test_the_largest_cards_fit(game, gm):
    game.dice.loosen()
    wide = ["😀" * 77 + f"{n:03}" for n in range(25)]
    await gm("/extended start goal:500", name=wide[0])
    await gm("/teamwork start", name=wide[0], members=",".join(wide), toward=wide[0])
    for name in wide:
        team = await gm("/teamwork roll pool:100", name=wide[0], character=name, note="_" * 300)
    assert "500/500" in team
    turn = await gm("/multiple", pools=",".join(f"{'*' * 80}: 100 spec" for _ in range(10)))
    assert len(turn.messages) > 1 and turn.text.count("at difficulty 6") == 10
    await gm("/clock new", name=wide[0])
    heist = await gm("/heist roll dots:4", goal_clock=wide[0], character=wide[1])
    for _ in range(5):
        await gm.choose(heist, "Add outcome", kind="decline", words="*" * 80, clock=wide[0])
    assert "Confirm" in (await gm.press(heist, "Roll")).buttons
    for start in range(0, 150, 50):
        traits = ",".join(f"{chr(0x4E00 + n)}{'_a' * 39} 9" for n in range(start, start + 50))
        await gm("/character set", traits=traits)
    for typed in ("/character show", "/history", "/board", "/stats"):
        assert not (await gm(typed)).refused
    assert "Recap" in await game.ana("/recap")


async def test_every_command_definition_is_within_discords_limits(game):
    def check(part):
        assert re.fullmatch(r"[a-z_-]{1,32}", part["name"])
        assert 2 <= limits.size(part["description"]) <= 100 and "…" not in part["description"]
        inner, choices = part.get("options", []), part.get("choices", [])
        assert len(inner) <= 25 and len(choices) <= 25
        assert not (choices and part.get("autocomplete"))
        required = [bool(option.get("required")) for option in inner]
        assert required == sorted(required, reverse=True)
        texts = [part["name"], part["description"], *(f"{c['name']}{c['value']}" for c in choices)]
        return sum(map(len, texts)) + sum(map(check, inner))

    tree = game.env.bot.tree
    sizes = [check(command.to_dict(tree)) for command in tree.get_commands()]
    assert len(sizes) <= 100 and max(sizes) <= 8000


async def test_every_example_in_the_help_works(game, gm):
    game.dice.loosen()
    for topic, title, page in filter(None, (m.help for m in game.env.bot.catalog.manifests)):
        await gm.press(await gm("/table erase"), "Confirm")
        await gm("/character set traits:Dexterity 3, Brawl 2")
        assert title in await gm("/help", topic=topic)
        for example in re.findall(r"`(/[^`]+:[^`]+)`", page):
            answer = await gm(example)
            assert not answer.refused or "keeps itself up to date" in answer, answer
