"""`tallykeeper`, pointed at a stand-in on loopback: `python launch.py HOST:PORT run`."""

import os
import sys

import discord
from yarl import URL


def point_at(address):
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")


if __name__ == "__main__":
    from bot.cli import main
    from bot.store import database

    # A test that holds the lock must not race the bot's patience on a busy machine.
    database.BUSY_SECONDS = float(os.environ.get("TEST_BUSY_SECONDS", database.BUSY_SECONDS))
    point_at(sys.argv[1])
    main(sys.argv[2:])
