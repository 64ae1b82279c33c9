"""Pass simcord's page on to the browser, with our stylesheet, script and controls added.

simcord simulates Discord, and serves a page that shows one channel. This is a reverse proxy for it.
A key is the secret after the # in a page's address, which the page sends back in a header.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from typing import Any, TypeAlias

import aiohttp
import simcord
from aiohttp import web
from yarl import URL

from bot.demo.command_text import OpensForm, Unreadable
from bot.demo.practice import Practice
from bot.settings import BadSetting

Pictures: TypeAlias = Mapping[str, tuple[str, bytes]]
"""Maps each picture's URL to its file name and contents."""

CONTENT_TYPES = {"demo.css": "text/css", "demo.js": "text/javascript"}
OUR_HEAD_TAGS = (
    b'<link rel="stylesheet" href="/demo.css"><script type="module" src="/demo.js"></script>'
)
# Headers that describe one connection, and so would be wrong on the next.
NOT_PASSED_ON = {"host", "origin", "content-length", "transfer-encoding", "connection"}
MAX_UPLOAD = 32 * 1024 * 1024


class _Front:
    """The proxy. Its address and key stay the same, though simcord's change with each channel."""

    def __init__(
        self, env: simcord.Env, practice: Practice, pictures: Pictures, http: aiohttp.ClientSession
    ) -> None:
        self._env = env
        self._practice = practice
        self._pictures = pictures
        self._http = http
        self.key = secrets.token_urlsafe(32)
        """Our own key to the page, which stays the same when the channel changes."""
        self.page = URL()
        """simcord's address for the channel that is shown. Its key follows the #."""
        self.open_page = AsyncExitStack()
        """Keeps simcord serving the page of the channel that is shown."""
        self._acting = asyncio.Lock()
        """Lets one action run at a time, since simcord refuses actions that overlap."""

    async def show(self, channel: simcord.ChannelHandle) -> None:
        """Close simcord's page for the last channel, and open one for this."""
        await self.open_page.aclose()
        self._practice.channel = channel
        preview = self._env.preview(
            channel, viewers=self._practice.members, layout="channel", assets=self._pictures
        )
        open_preview = await self.open_page.enter_async_context(preview)
        self.page = URL(open_preview.url)

    async def pass_on(self, request: web.Request) -> web.Response:
        """Answer any request that is for simcord. A POST is an action, so it waits its turn."""
        if request.method != "POST":
            return await self._ask_simcord(request)
        async with self._acting:
            return await self._ask_simcord(request)

    async def _ask_simcord(self, request: web.Request) -> web.Response:
        """Send the browser's request to simcord, with simcord's key in place of ours."""
        url = self.page.origin().join(request.rel_url)
        if request.path.startswith("/api/assets/"):
            # To display a picture, simcord starts a process that checks it, anew for each viewer.
            # Ours are drawn by the bot and need no check, so ask for the file as a plain download.
            url = url.update_query(download=1)
        headers = _headers_to_pass_on(request.headers)
        for name, value in headers.items():
            if value == self.key:
                headers[name] = self.page.fragment
        data = await request.read() or None  # An empty body is sent as no body.
        sending = self._http.request(request.method, url, headers=headers, data=data)
        try:
            async with sending as answer:
                body = await answer.read()
        except aiohttp.ClientError:  # simcord's page is closed while the channel changes.
            raise web.HTTPServiceUnavailable from None
        if request.path == "/":  # This is the HTML page itself.
            body = body.replace(b"</head>", OUR_HEAD_TAGS + b"</head>")
        return web.Response(
            status=answer.status, headers=_headers_to_pass_on(answer.headers), body=body
        )

    async def control(self, request: web.Request) -> web.Response:
        """Answer a request from demo.js: do what it names, and return the demo's status as JSON."""
        key = request.headers.get("X-Key", "")
        if not secrets.compare_digest(key.encode(), self.key.encode()):
            raise web.HTTPUnauthorized(text="Open the whole address that the demo last printed.")
        arguments = await request.json()
        try:
            async with self._acting:
                message_id = await self._run_control(request.match_info["name"], arguments)
        except OpensForm as error:
            raise web.HTTPConflict(text=str(error)) from None
        except Unreadable as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.json_response(
            {
                "channel": self._practice.channel.name,
                "timedMoves": self._practice.timed_moves,
                "message": message_id,
                "names": self._practice.names_by_mention(),
            }
        )

    async def _run_control(self, name: str, arguments: Mapping[str, Any]) -> str | None:
        """Run one of the demo's controls. Return a message's id if the page should scroll to it.

        A name that is not listed here, such as "status", does nothing.
        """
        match name:
            case "typed":
                await self._practice.run_typed(int(arguments["viewer"]), arguments["text"])
            case "channel":
                await self.show(self._practice.channels[arguments["name"]])
            case "campaign":
                await self._practice.set_out_campaign()
            case "day":
                await self._practice.pass_day()
            case "board":
                pinned_id = await self._practice.show_board(int(arguments["viewer"]))
                if pinned_id:
                    return str(pinned_id)
        return None


@asynccontextmanager
async def in_front_of(
    env: simcord.Env, practice: Practice, pictures: Pictures, port: int
) -> AsyncIterator[URL]:
    """Run the proxy, and yield the address to open in a browser, with our key after its #."""
    async with aiohttp.ClientSession() as http:
        front = _Front(env, practice, pictures, http)
        app = web.Application(client_max_size=MAX_UPLOAD)
        app.router.add_get(r"/{name:demo\.(?:css|js)}", _our_file)  # /demo.css and /demo.js
        app.router.add_post("/demo/{name}", front.control)
        app.router.add_route("*", "/{path:.*}", front.pass_on)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await front.show(practice.channel)
            await _listen(runner, front.page.host, port)
            _host, real_port, *_ = runner.addresses[0]  # With port 0, the system has picked one.
            yield front.page.with_port(real_port).with_fragment(front.key)
        finally:
            await runner.cleanup()
            await front.open_page.aclose()


async def _listen(runner: web.AppRunner, host: str | None, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        raise BadSetting(f"Cannot serve the demo on port {port}: {error.strerror}.") from None


async def _our_file(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    text = files("bot.demo").joinpath(name).read_text("utf-8")
    return web.Response(text=text, content_type=CONTENT_TYPES[name])


def _headers_to_pass_on(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name.lower() not in NOT_PASSED_ON}
