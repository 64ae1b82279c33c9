"""Settings, from the environment or a `.env` file."""

import io
import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator, model_validator

from bot.encodings import decode
from bot.store.database import parse_url

NO_TOKEN = (
    "DISCORD_TOKEN is not set: create an application at "
    "https://discord.com/developers/applications, copy the token from its Bot page into .env, "
    "or try `tallykeeper demo`, which needs none."
)


class BadSetting(Exception):
    """One line that says what to fix."""


class Settings(BaseModel):
    """Each description completes the sentence "NAME must be ..."."""

    discord_token: SecretStr | None = Field(None, description="the bot's token, with no spaces")
    database_url: str = Field(
        "sqlite:///tallykeeper.db",
        description="like sqlite:///tallykeeper.db or postgresql://user:password@host/database",
    )
    dev_guild_id: Annotated[int, Field(gt=0)] | None = Field(None, description="a server's id")
    shard_count: Annotated[int, Field(gt=0)] | None = Field(None, description="1 or more")
    shard_ids: list[int] | None = Field(None, description="a list such as 0,1")
    rate_limit: int = Field(30, ge=0, description="commands in 10 seconds, or 0 for no limit")
    metrics_port: Annotated[int, Field(gt=0, lt=65536)] | None = Field(None, description="a port")
    metrics_host: str = "127.0.0.1"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field(
        "INFO", description="DEBUG, INFO, WARNING or ERROR"
    )

    @field_validator("discord_token", mode="before")
    @classmethod
    def _one_word(cls, token: Any) -> Any:
        token = token.removeprefix("Bot ") if isinstance(token, str) else token
        if isinstance(token, str) and not (token.isascii() and len(token.split()) == 1):
            raise ValueError
        return token

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str) -> str:
        parse_url(url)
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, ids: Any) -> Any:
        return ids.strip("[]").replace(",", " ").split() if isinstance(ids, str) else ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: Any) -> Any:
        return str(level).upper()

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and not set(self.shard_ids) <= set(range(self.shard_count or 0)):
            raise BadSetting("SHARD_IDS must lie between 0 and SHARD_COUNT - 1; set both.")
        return self


def load(env_file: Path = Path(".env")) -> Settings:
    """The environment outranks the file. An empty value counts as unset."""
    given = {
        name.lower(): value.strip().strip("“”‘’\"'")
        for source in (_read(env_file), os.environ)
        for name, value in source.items()
        if value and value.strip() and name.lower() in Settings.model_fields
    }
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        # Never the value itself: it may be the token, or hold a password.
        name = str(error.errors()[0]["loc"][0])
        raise BadSetting(
            f"{name.upper()} must be {Settings.model_fields[name].description}."
        ) from None


def _read(path: Path) -> dict[str, str | None]:
    if not path.is_file():
        return {}
    try:
        text = decode(path.read_bytes())
    except UnicodeDecodeError:
        text = path.read_text("cp1252", "replace")  # an old Windows editor, and a comment
    except OSError as error:
        raise BadSetting(f"Cannot read {path}: {error.strerror}.") from None
    return dotenv_values(stream=io.StringIO(text.replace("\xa0", " "), newline=None))
