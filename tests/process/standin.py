"""Just enough of Discord's gateway and REST API, on loopback, to run a real bot process."""

import asyncio
import json
from collections import defaultdict
from itertools import count

from aiohttp import WSMsgType, web

APPLICATION = 1 << 40
BOT = {"id": str(APPLICATION), "username": "Tallykeeper", "discriminator": "0", "avatar": None}
ALL_PERMISSIONS = str((1 << 53) - 1)
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 0, 1, 2, 6, 10, 11


def server_on(shard):
    """Discord picks a server's shard from the bits above the 22nd."""
    return (1 << 50) + (shard << 22)


def respond(body, status=200, **headers):
    # discord.py wants the content type exactly, with no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body), status=status, headers=headers)


def text_of(message):
    embeds = message.get("embeds") or []
    parts = [message.get("content"), *(embed.get("description") for embed in embeds)]
    return "\n".join(filter(None, parts)).replace("**", "")


class StandIn:
    def __init__(self):
        self.sockets = {}
        self.commands, self.syncs, self.resumes = [], 0, 0
        self.faults = []
        """Responses to give the next interaction callbacks, in place of taking them."""
        self.inboxes = defaultdict(asyncio.Queue)
        """What the bot sent, by interaction id, or by channel id for a plain message."""
        self._ids, self._sequence = count(1 << 60), count(1)

    async def __aenter__(self):
        app = web.Application()
        api = "/api/v10"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get(f"{api}/users/@me", self._me),
                web.get(f"{api}/oauth2/applications/@me", self._application),
                web.get(f"{api}/gateway/bot", self._where),
                web.route("*", f"{api}/applications/{{app}}/commands", self._commands),
                web.post(f"{api}/interactions/{{key}}/{{token}}/callback", self._callback),
                web.post(f"{api}/webhooks/{{app}}/token{{key}}", self._message),
                web.patch(f"{api}/webhooks/{{app}}/token{{key}}/messages/@original", self._message),
                web.post(f"{api}/channels/{{key}}/messages", self._message),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def command(self, name, /, channel=1, member=1, shard=0, **options):
        first, *rest = name.split()
        typed = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        for subcommand in rest:
            typed = [{"name": subcommand, "type": 1, "options": typed}]
        key, server = next(self._ids), str(server_on(shard))
        user = {
            "id": str(member),
            "username": f"Player {member}",
            "discriminator": "0",
            "avatar": None,
        }
        return {
            "id": str(key),
            "application_id": str(APPLICATION),
            "type": 2,
            "token": f"token{key}",
            "version": 1,
            "guild_id": server,
            "channel_id": str(channel),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": {
                "user": user,
                "roles": [],
                "flags": 0,
                "permissions": "0",
                "joined_at": None,
            },
            "app_permissions": ALL_PERMISSIONS,
            "attachment_size_limit": 10 << 20,
            "data": {"id": "1", "name": first, "type": 1, "options": typed},
        }

    async def send(self, interaction, shard=0):
        await self._dispatch(self.sockets[shard], "INTERACTION_CREATE", interaction)
        return int(interaction["id"])

    async def heard(self, key):
        """The next thing that the bot sent. The timeout only keeps a broken test from hanging."""
        async with asyncio.timeout(60):
            return await self.inboxes[key].get()

    async def ask(self, name, /, shard=0, **options):
        """Sends a command, and returns the words of its reply, after any deferral."""
        key = await self.send(self.command(name, shard=shard, **options), shard)
        while not (text := text_of(await self.heard(key))) or text.startswith("Done:"):
            pass
        del self.inboxes[key]
        return text

    async def connected(self, shard=0):
        async with asyncio.timeout(60):
            while shard not in self.sockets:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket, shard = web.WebSocketResponse(), None
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            event = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if event["op"] == HEARTBEAT:
                await socket.send_json({"op": ACK})
            elif event["op"] == IDENTIFY:
                shard, total = event["d"].get("shard", (0, 1))
                ready = {
                    "user": BOT,
                    "guilds": [],
                    "session_id": str(shard),
                    "shard": [shard, total],
                    "resume_gateway_url": f"ws://{self.address}/gateway",
                    "application": {"id": str(APPLICATION), "flags": 0},
                }
                await self._dispatch(socket, "READY", ready)
                self.sockets[shard] = socket
            elif event["op"] == RESUME:
                shard, self.resumes = int(event["d"]["session_id"]), self.resumes + 1
                await self._dispatch(socket, "RESUMED", {})
                self.sockets[shard] = socket
        if self.sockets.get(shard) is socket:
            del self.sockets[shard]
        return socket

    async def _me(self, request):
        if request.headers["Authorization"] == "Bot wrong":
            return respond({"message": "401: Unauthorized", "code": 0}, 401)
        return respond(BOT)

    async def _application(self, request):
        plain = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
        return respond({"id": BOT["id"], "icon": None, "owner": BOT, **plain, **flags})

    async def _where(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://{self.address}/gateway"
        return respond({"url": url, "shards": 1, "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            self.syncs += 1
            ids = {"id": "1", "application_id": BOT["id"]}
            self.commands = [command | ids for command in await request.json()]
        return respond(self.commands)

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        return json.loads((await request.post())["payload_json"])

    async def _callback(self, request):
        body, key = await self._body(request), int(request.match_info["key"])
        if self.faults:
            return self.faults.pop(0)
        self.inboxes[key].put_nowait({"type": body["type"], **body.get("data", {})})
        message = self._stored(body.get("data", {}))
        interaction = {"id": str(key), "type": 2, "response_message_id": message["id"]}
        resource = {"type": body["type"], "message": message}
        return respond({"interaction": interaction, "resource": resource})

    async def _message(self, request):
        body = await self._body(request)
        self.inboxes[int(request.match_info["key"])].put_nowait(body)
        return respond(self._stored(body))

    def _stored(self, body):
        return {
            "id": str(next(self._ids)),
            "channel_id": "1",
            "type": 20,
            "author": BOT,
            "content": body.get("content") or "",
            "embeds": body.get("embeds") or [],
            "components": body.get("components") or [],
        }
