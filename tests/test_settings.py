import os
import re
from pathlib import Path

import pytest

from bot import settings
from bot.settings import BadSetting, Settings

ENV = "# Café\nDISCORD_TOKEN=abc.def\nSHARD_COUNT=2\nSHARD_IDS=0,1\nMETRICS_PORT=\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower() in Settings.model_fields]:
        monkeypatch.delenv(name)

    def loading(data):
        (tmp_path / ".env").write_bytes(data)
        return settings.load(tmp_path / ".env")

    return loading


@pytest.mark.parametrize(
    "data",
    [
        *(ENV.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(ENV.encode(encoding) for encoding in ("utf-16-le", "utf-16-be", "utf-32", "utf-32-le")),
        ENV.partition("\n")[2].encode("utf-8-sig"),
        ENV.partition("\n")[2].encode("utf-16-le"),
        ENV.replace("Café", "Токен бота").encode("cp1251"),
        ENV.replace("=", "\xa0=\xa0").encode(),
        ENV.replace("\n", "\r\n").encode(),
        ENV.replace("\n", "\r").encode(),
        ENV.replace("=", " = ").replace("0,1", "0, 1").encode(),
        ENV.replace("abc.def", "“abc.def”").replace("\nS", "\nexport S").encode(),
        ENV.replace("abc.def", '"Bot abc.def" # mine').encode(),
    ],
)
def test_env_as_editors_save_it(load, data):
    loaded = load(data)
    assert loaded.discord_token.get_secret_value() == "abc.def" and "abc" not in repr(loaded)
    assert (loaded.shard_ids, loaded.metrics_port) == ([0, 1], None)


def test_the_environment_outranks_the_file(load, monkeypatch):
    monkeypatch.setenv("RATE_LIMIT", "0")
    assert load(b"RATE_LIMIT=5").rate_limit == 0


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=hunter 2",
        "DATABASE_URL=mysql://me:hunter@db/x",
        "DATABASE_URL=sqlite://",
        "RATE_LIMIT=hunter",
        "SHARD_IDS=3",
        "METRICS_PORT=70000",
        "LOG_LEVEL=loud",
    ],
)
def test_a_wrong_setting_is_named_but_never_echoed(load, line):
    with pytest.raises(BadSetting, match=f"^{line.split('=')[0]} must") as error:
        load(line.encode())
    assert "hunter" not in str(error.value)


def test_the_example_holds_every_setting_at_its_default(load):
    example = (Path(__file__).parents[1] / ".env.example").read_bytes()
    named = re.findall(r"^([A-Z_]+)=", example.decode(), re.MULTILINE)
    assert named == [name.upper() for name in Settings.model_fields]
    assert load(example) == Settings()


def test_empty_quotes_from_the_environment_leave_a_setting_unset(load, monkeypatch):
    monkeypatch.setenv("METRICS_HOST", '""')  # As `docker run --env-file` passes them.
    assert load(b"").metrics_host == "127.0.0.1"
