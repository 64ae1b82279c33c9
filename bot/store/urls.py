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

# For example: postgresql://host:5432/tally?user=me@example.org
URL_WITH_QUERY_BUT_NO_PASSWORD = re.compile(
    r"""
    (?P<start>
        [\w+]+://       # the scheme
        [^:/?]*         # the host, with no colon that could start a password
        (?::\d+)?       # the port
        /[^@?]*         # the database
    )
    (?P<query> \?[\w.]+=.* )
    """,
    re.VERBOSE,
)
# For example: postgresql://me:p@ss/word@host:5432/tally?sslmode=require
# The first @ after which only a host, a database and a query are left ends the password.
URL_WITH_PASSWORD = re.compile(
    r"""
    (?P<start> [\w+]+://[^:/]* )    # the scheme and the user
    :(?P<password> .*? )@
    (?P<end>
        [^@?/]*                     # the host and the port
        (?: /[^@?]* )?              # the database
        (?: \?[\w.]+=.* )?          # the query
    )
    """,
    re.VERBOSE,
)

# The options in a PostgreSQL URL's query that each library reads. Any other option is ignored.
SQLALCHEMY_OPTIONS = {
    "host",
    "port",
    "user",
    "password",
    "passfile",
    "prepared_statement_cache_size",
}
ASYNCPG_OPTIONS = {
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "sslcrl",
    "sslpassword",
    "sslnegotiation",
    "application_name",
    "options",
    "target_session_attrs",
    "krbsrvname",
    "gsslib",
}
TIMEOUT_OPTION = "connect_timeout"

# What `ssl=true` and `ssl=false` mean as an `sslmode`.
SSL_MODES = {"true": "require", "false": "disable"}


def parse_url(typed: str) -> URL:
    """Parse a URL and set its async driver. The password need not have been escaped."""
    escaped = _escape(typed)
    try:
        url = _with_async_driver(make_url(escaped))
        _check_timeout(url)
    except (ArgumentError, KeyError, ValueError):
        raise ValueError(
            "use sqlite:///tallykeeper.db or postgresql://user:password@host/database"
        ) from None
    if is_sqlite(url) and url.database in (None, "", ":memory:"):
        raise ValueError("name a file, as in sqlite:///tallykeeper.db")
    return url


def _with_async_driver(url: URL) -> URL:
    """Set the driver for the URL's kind of database. Raise KeyError if there is none."""
    return url.set(drivername=DRIVERS[url.get_backend_name()])


def _check_timeout(url: URL) -> None:
    """Raise ValueError if the URL has a timeout that is not one number."""
    timeout = url.query.get(TIMEOUT_OPTION, "0")
    if isinstance(timeout, tuple):
        raise ValueError("the option is repeated")
    float(timeout)


def _escape(typed: str) -> str:
    """Escape the password. With none, escape any @ in the query, which SQLAlchemy would misread."""
    match = URL_WITH_QUERY_BUT_NO_PASSWORD.fullmatch(typed)
    if match:
        query = match["query"].replace("@", "%40")  # That is how a URL escapes an @.
        return match["start"] + query

    match = URL_WITH_PASSWORD.fullmatch(typed)
    if match:
        password = unquote(match["password"])  # It may have been escaped already.
        escaped_password = quote(password, safe="")
        return f"{match['start']}:{escaped_password}@{match['end']}"

    return typed


def of_file(file: Path) -> URL:
    """Return the URL of a SQLite file."""
    return URL.create(DRIVERS["sqlite"], database=str(file))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def sqlite_file(url: URL) -> Path:
    """Return the full path of a SQLite URL's file, after any symbolic link."""
    return Path(url.database or "").resolve()


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """Split a URL into a URL for SQLAlchemy and keyword arguments for asyncpg.

    Its options are written as for libpq, which is PostgreSQL's own client library.
    """
    options = _options_of(url)
    arguments: dict[str, Any] = {}
    # To libpq, "system" is no file name: it means to verify against this machine's certificates.
    # asyncpg does that if it is given `ssl=True`.
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        arguments["ssl"] = True

    timeout = float(options.get(TIMEOUT_OPTION, 0))
    if timeout:
        arguments["timeout"] = timeout

    # asyncpg reads these options from a URL of its own.
    names_for_asyncpg = sorted(options.keys() & ASYNCPG_OPTIONS)
    if names_for_asyncpg:
        query = urlencode({name: options[name] for name in names_for_asyncpg})
        arguments["dsn"] = f"postgresql://?{query}"

    names_to_remove = url.query.keys() - SQLALCHEMY_OPTIONS
    return url.difference_update_query(names_to_remove), arguments


def ignored_options(url: URL) -> list[str]:
    """List the options of a PostgreSQL URL that asyncpg has no use for."""
    if is_sqlite(url):
        return []
    known_options = SQLALCHEMY_OPTIONS | ASYNCPG_OPTIONS | {TIMEOUT_OPTION}
    return sorted(_options_of(url).keys() - known_options)


def _options_of(url: URL) -> dict[str, str]:
    """Return the URL's query, with `ssl` as `sslmode`. Of a repeated option, the last counts."""
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    ssl = options.pop("ssl", None)
    if ssl and "sslmode" not in options:
        options["sslmode"] = SSL_MODES.get(ssl.lower(), ssl)
    return options


def for_display(url: URL) -> str:
    """Return a file's full path, or a server's URL with no password anywhere in it."""
    if is_sqlite(url):
        return str(sqlite_file(url))
    without_secrets = URL.create(
        drivername=url.get_backend_name(),
        username=url.username,
        host=url.host,
        port=url.port,
        database=url.database,
    )
    return without_secrets.render_as_string()


def without_passwords(text: str, url: URL) -> str:
    """Replace each of the URL's passwords in the text with stars."""
    options = _options_of(url)
    for password in (url.password, options.get("password"), options.get("sslpassword")):
        if password:
            text = text.replace(password, "***")
    return text
