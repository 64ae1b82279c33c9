import pytest


async def test_appointing_and_removing_gms(game, gm, ana, ben):
    assert (await ana("/gm add member:@Ana")).needs_gm()
    assert "Ana is now a GM, appointed by Gwen" in (await gm("/gm add member:@Ana")).public
    assert "Gwen and Ana" in await ben("/gm list")
    assert (await gm("/undo entry:2")).refuses("final")
    await ana("/gm remove member:@Gwen")
    assert "No GM is left" in await ana("/gm remove member:@Ana")
    assert (await ben("/clock add clocks:A 0/4")).refuses("Manage Channels")
    admin = game.join_with("Admin", manage_channels=True)
    assert (await admin("/clock add clocks:A 0/4")).refused
    await admin("/gm add member:@Ben")
    assert "0/4" in await ben("/clock add clocks:A 0/4")


async def test_a_servers_gm_role_replaces_first_come(fresh):
    role = fresh.guild.create_role("Storyteller")
    holder, admin = fresh.join("Hal", roles=[role]), fresh.join_with("Admin", manage_guild=True)
    assert (await holder("/gm role", role=role)).refuses("Manage Server")
    assert (await admin("/gm role", role=fresh.guild.default_role)).refuses("every secret")
    assert "GM at every table" in (await admin("/gm role", role=role)).public
    other = fresh.guild.create_text_channel("other")
    assert (await fresh.ana.at(other)("/clock add clocks:A 0/4")).refuses(f"<@&{role.id}>")
    assert "0/4" in await holder.at(other)("/clock new name:Doom visibility:hidden")
    await admin("/gm role")
    assert (await fresh.ana.at(other)("/clock add clocks:A 0/4")).refused, (
        "the seat guards a secret"
    )


async def test_taking_the_seat_with_a_secret_is_still_announced(fresh):
    made = await fresh.gm("/clock new name:Doom visibility:hidden")
    assert "Gwen is now this table's GM" in made.public and "Doom" not in made.public
    before = await fresh.ana("/history")
    assert not (await fresh.gm("/undo")).public
    assert (await fresh.ana("/history")).text == before.text


async def test_a_refusal_takes_no_seat(fresh):
    assert (await fresh.ana("/clock new name:A filled:9 visibility:hidden")).refused
    assert "no GM yet" in await fresh.ben("/gm list")


async def test_a_request_to_be_gm_is_posted_once(fresh):
    await fresh.ben("/roll dice:d6", dice=[1])
    assert "asks to be the GM" in (await fresh.ana("/npc add name:Ghoul")).public
    for typed in ("/npc add name:Ghoul", "/wrapup", "/clock turn"):
        assert (await fresh.ana(typed)).refuses("asked to be one already")
    await fresh.cy("/roll dice:d6", dice=[1])  # Cy could not agree to the first request.
    asked = await fresh.ana("/wrapup")
    assert "Ana is now this table's GM" in await fresh.cy.press(asked, "Agree")


@pytest.fixture
async def gms_by_role(fresh):
    """Hal and Ida, who have the server's GM role and have both played."""
    role = fresh.guild.create_role("Storyteller")
    await fresh.join_with("Admin", manage_guild=True)("/gm role", role=role)
    hal = fresh.join("Hal", roles=[role])
    ida = fresh.join("Ida", roles=[role])
    await hal("/clock new name:Dawn")
    await ida("/clock new name:Dusk")
    return hal, ida


async def test_a_gm_by_role_may_be_given_a_hidden_clock(gms_by_role):
    hal, _ = gms_by_role
    made = await hal("/clock new name:Plot visibility:hidden owner:@Ida")
    assert "owner Ida" in made.private


async def test_a_wrap_up_does_not_rank_the_luck_of_a_gm_by_role(fresh, gms_by_role):
    hal, ida = gms_by_role
    await fresh.ana("/wod pool:2", dice=[9, 9])
    await ida("/wod pool:4", dice=[10, 10, 10, 10])
    assert "Luckiest roll__ Ana" in await hal("/wrapup")
