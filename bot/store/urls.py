"""Read database URLs as hosts and services write them, and show them without passwords."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
NO_PASSWORD = re.compile(r"(?P<start>[\w+]+://[^:/?]*(?::\d+)?/[^@?]*)(?P<query>\?[\w.]+=.*)")
# The first @ after which only a host, a database and a query are left ends the password.
PASSWORD = re.compile(
    r"(?P<user>[\w+]+://[^:/]*):(?P<password>.*?)@(?P<rest>[^@?/]*(?:/[^@?]*)?(?:\?[\w.]+=.*)?)"
)

# What a PostgreSQL URL's query may hold, by who reads it. The rest has no meaning for asyncpg.
FOR_SQLALCHEMY = {"host", "port", "user", "password", "passfile", "prepared_statement_cache_size"}
FOR_ASYNCPG = {
    *("sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl", "sslpassword", "sslnegotiation"),
    *("application_name", "options", "target_session_attrs", "krbsrvname", "gsslib"),
}
TIMEOUT = "connect_timeout"


def parse_url(typed: str) -> URL:
    """Return the URL with our driver. A password may hold characters that were not escaped."""
    if found := NO_PASSWORD.fullmatch(typed):
        typed = found["start"] + found["query"].replace("@", "%40")
    elif found := PASSWORD.fullmatch(typed):
        typed = f"{found['user']}:{quote(unquote(found['password']), safe='')}@{found['rest']}"
    try:
        url = make_url(typed)
        url = url.set(drivername=DRIVERS[url.get_backend_name()])
        float(str(url.query.get(TIMEOUT, 0)))
    except (ArgumentError, KeyError, ValueError):
        raise ValueError(
            "use sqlite:///tallykeeper.db or postgresql://user:password@host/database"
        ) from None
    if is_sqlite(url) and url.database in (None, "", ":memory:"):
        raise ValueError("name a file, as in sqlite:///tallykeeper.db")
    return url


def of_file(file: Path) -> URL:
    """Return the URL of a SQLite file."""
    return URL.create(DRIVERS["sqlite"], database=str(file))


def is_sqlite(url: URL) -> bool:
    """Tell a SQLite file from a PostgreSQL server."""
    return url.get_backend_name() == "sqlite"


def sqlite_file(url: URL) -> Path:
    """Return the full path of a SQLite URL's file, after any symbolic link."""
    return Path(url.database or "").resolve()


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """Return the URL and the arguments that give asyncpg the URL's libpq options."""
    query = _query(url)
    arguments: dict[str, Any] = {}
    if query.get("sslrootcert") == "system":
        del query["sslrootcert"]
        arguments["ssl"] = True  # verified against this machine's certificates
    if seconds := float(query.get(TIMEOUT, 0)):
        arguments["timeout"] = seconds
    if passed_on := {key: query[key] for key in sorted(query.keys() & FOR_ASYNCPG)}:
        arguments["dsn"] = f"postgresql://?{urlencode(passed_on)}"
    return url.difference_update_query(url.query.keys() - FOR_SQLALCHEMY), arguments


def ignored_options(url: URL) -> list[str]:
    """List the options of a PostgreSQL URL that asyncpg has no use for."""
    if is_sqlite(url):
        return []
    return sorted(_query(url).keys() - FOR_SQLALCHEMY - FOR_ASYNCPG - {TIMEOUT})


def _query(url: URL) -> dict[str, str]:
    query = {key: values[-1] for key, values in url.normalized_query.items()}
    if ssl := query.pop("ssl", None):
        query.setdefault("sslmode", {"true": "require", "false": "disable"}.get(ssl.lower(), ssl))
    return query


def shown(url: URL) -> str:
    """Write a file's full path, or a server's URL with no password anywhere in it."""
    if is_sqlite(url):
        return str(sqlite_file(url))
    bare = URL.create(url.get_backend_name(), url.username, None, url.host, url.port, url.database)
    return bare.render_as_string()


def without_passwords(text: str, url: URL) -> str:
    """Replace each of the URL's passwords in the text with stars."""
    query = _query(url)
    for secret in filter(None, [url.password, query.get("password"), query.get("sslpassword")]):
        text = text.replace(secret, "***")
    return text
