"""Read the settings from the environment or a `.env` file."""

import re
from math import inf
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import charset_normalizer
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.store.urls import parse_url

# The encodings that a `.env` file may have. Without such a list, charset-normalizer guesses among
# all that it knows, and misreads short files.
ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
    "cp1252",
]
QUOTATION_MARKS = "“”‘’\"'"
"""Straight quotes, and the curly ones that a word processor puts in their place."""
NO_TOKEN = (
    "DISCORD_TOKEN is not set: create an application at "
    "https://discord.com/developers/applications, copy the token from its Bot page into .env, "
    "or try `tallykeeper demo`, which needs none."
)


class BadSetting(Exception):
    """The set-up is wrong. The message is one line that tells the host what to fix."""


class Settings(BaseSettings):
    """The host's settings.

    Each description completes an error message, as in "SHARD_COUNT must be 1 or more."
    """

    model_config = SettingsConfigDict(
        extra="ignore",
        env_ignore_empty=True,
        enable_decoding=False,  # Otherwise a list such as SHARD_IDS would have to be JSON.
    )

    discord_token: SecretStr | None = Field(None, description="the bot's token, with no spaces")
    database_url: str = Field(
        "sqlite:///tallykeeper.db",
        description="like sqlite:///tallykeeper.db or postgresql://user:password@host/database",
    )
    dev_guild_id: Annotated[int, Field(gt=0)] | None = Field(None, description="a server's id")
    shard_count: Annotated[int, Field(gt=0)] | None = Field(None, description="1 or more")
    shard_ids: list[int] | None = Field(None, description="a list such as 0,1")
    rate_limit: int = Field(30, ge=0, description="commands in 10 seconds, or 0 for no limit")
    retain_days: Annotated[int, Field(gt=0)] | None = Field(None, description="1 or more, or empty")
    metrics_port: Annotated[int, Field(gt=0, lt=65536)] | None = Field(None, description="a port")
    metrics_host: str = "127.0.0.1"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field(
        "INFO", description="DEBUG, INFO, WARNING or ERROR"
    )

    @model_validator(mode="before")
    @classmethod
    def _clean_values(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Drop blank values as unset, and strip spaces and quotation marks from the others."""
        cleaned = {}
        for name, value in values.items():
            if isinstance(value, str):
                value = value.strip().strip(QUOTATION_MARKS)
            if str(value).strip():
                cleaned[name] = value
        return cleaned

    @field_validator("discord_token", mode="before")
    @classmethod
    def _clean_token(cls, token: Any) -> Any:
        if not isinstance(token, str):
            return token
        token = re.sub(r"^Bot\s", "", token)  # An HTTP header has it as "Bot <token>".
        is_one_word = len(token.split()) == 1
        if not token.isascii() or not is_one_word:
            raise ValueError  # `load` makes the message from the field's description.
        return token

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, url: str) -> str:
        parse_url(url)  # Raises ValueError for a URL that the bot cannot use.
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shard_ids(cls, ids: Any) -> Any:
        """Accept "0,1", "0 1" and "[0, 1]"."""
        if not isinstance(ids, str):
            return ids
        without_brackets = ids.strip("[]")
        return without_brackets.replace(",", " ").split()

    @field_validator("log_level", mode="before")
    @classmethod
    def _to_upper_case(cls, level: Any) -> Any:
        return str(level).upper()

    @model_validator(mode="after")
    def _check_shards_exist(self) -> Self:
        if not self.shard_ids:
            return self
        existing_ids = range(self.shard_count or 0)
        if any(shard_id not in existing_ids for shard_id in self.shard_ids):
            # A ValueError here would name no field for `load` to make the message from.
            raise BadSetting("SHARD_IDS must lie between 0 and SHARD_COUNT - 1; set both.")
        return self


def load(env_file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment outranks the file."""
    try:
        return Settings(_env_file=env_file, _env_file_encoding=_encoding_of(env_file))
    except OSError as error:
        raise BadSetting(f"Cannot read {env_file}: {error.strerror}.") from None
    except ValidationError as error:
        # The message never has the value itself: it may be the token, or hold a password.
        first_error = error.errors()[0]
        path_to_value = first_error["loc"]  # such as ("shard_ids", 1)
        field_name = str(path_to_value[0])
        description = Settings.model_fields[field_name].description
        raise BadSetting(f"{field_name.upper()} must be {description}.") from None


def _encoding_of(file: Path) -> str | None:
    if not file.is_file():
        return None
    # charset-normalizer rejects an encoding that gives gibberish, but tokens and passwords look
    # like gibberish in any. An infinite threshold turns that test off.
    matches = charset_normalizer.from_path(file, cp_isolation=ENCODINGS, threshold=inf)
    best_match = matches.best()
    if best_match is None:
        raise BadSetting(f"Cannot read {file}: save it as UTF-8 text.")
    return best_match.encoding
