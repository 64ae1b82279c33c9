"""`tallykeeper`, pointed at a stand-in on loopback: `python launch.py HOST:PORT run`."""

import sys

import discord
from yarl import URL


def point_at(address):
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")


if __name__ == "__main__":
    from bot.cli import main

    point_at(sys.argv[1])
    main(sys.argv[2:])
