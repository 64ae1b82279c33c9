"""The URLs that hosted PostgreSQL services hand out."""

import re

import pytest

from bot.store import urls, versions
from bot.store.errors import Unusable
from bot.store.store import Store
from tests.process.running import free_port

HOSTED = [
    "sslmode=prefer&channel_binding=prefer",
    "sslmode=disable&sslrootcert=/nowhere/root.crt",
    "connect_timeout=10&application_name=tally",
    "options=-c%20search_path%3Dpublic",
    "pgbouncer=true&supa=base-pooler.x",
    "ssl=prefer&target_session_attrs=read-write&prepared_statement_cache_size=0",
]


@pytest.mark.parametrize("query", HOSTED)
async def test_a_hosted_url_connects(postgres_url, query):
    typed = f"{postgres_url.replace('postgresql+asyncpg', 'postgres')}?{query}"
    async with Store(urls.parse_url(typed), {}, None) as store, store.connection() as connection:
        named = (await connection.exec_driver_sql("SHOW application_name")).scalar()
        path = (await connection.exec_driver_sql("SHOW search_path")).scalar()
    assert (named == "tally") == ("application_name" in query)
    assert (path == "public") == ("options" in query)


@pytest.mark.parametrize("query", ["sslmode=require", "ssl=require", "ssl=true"])
def test_tls_is_asked_for_however_it_is_spelt(query):
    url, arguments = urls.for_asyncpg(urls.parse_url(f"postgres://me@db/tally?{query}"))
    assert str(url) == "postgresql+asyncpg://me@db/tally"
    assert arguments == {"dsn": "postgresql://?sslmode=require"}


async def test_an_option_that_the_driver_lacks_is_named(postgres_url, caplog):
    await versions.migrate(urls.parse_url(f"{postgres_url}?channel_binding=require"))
    assert "has no channel_binding" in caplog.text


@pytest.mark.parametrize(
    "password", ["hun@ter", "hun%40ter", "h/u?n#t:e@r", "@hunter@", "hun@ter/2"]
)
def test_a_password_may_hold_anything(password):
    url = urls.parse_url(f"postgresql://me:{password}@db:5432/tally?application_name=a@b")
    assert (url.password, url.host, url.database) == (password.replace("%40", "@"), "db", "tally")


@pytest.mark.parametrize(
    "place", ["me:hun@ter@{}/x", "me@{}/x?password=hun@ter", "me:hun@ter@{}/x?sslmode=odd"]
)
async def test_no_error_shows_a_password(place):
    pytest.importorskip("asyncpg")
    url = urls.parse_url("postgresql://" + place.format(f"127.0.0.1:{free_port()}"))
    with pytest.raises(Unusable, match=r"Cannot open postgresql://me@127\.0\.0\.1") as error:
        await versions.migrate(url)
    assert not re.search(r"hun|\bter\b", str(error.value))
