"""simcord's page, passed on as it is but for one stylesheet, one script and typed commands."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import TypeAlias

import aiohttp
from aiohttp import web
from yarl import URL

from bot.demo.typed import Unreadable
from bot.settings import BadSetting

RunTyped: TypeAlias = Callable[[int, str], Awaitable[None]]
"""Runs a typed command as the member with that id, or raises `Unreadable`."""

OURS = {"demo.css": "text/css", "demo.js": "text/javascript"}
TAGS = b'<link rel="stylesheet" href="/demo.css"><script type="module" src="/demo.js"></script>'
# These describe one hop, and not the next.
NOT_PASSED_ON = {"host", "origin", "content-length", "transfer-encoding", "connection"}
MAX_UPLOAD = 32 * 1024 * 1024


@asynccontextmanager
async def in_front_of(page: URL, port: int, run_typed: RunTyped) -> AsyncIterator[URL]:
    """Yields the address to open. Like simcord's own, it holds the key to the page after its #."""

    async def pass_on(request: web.Request) -> web.Response:
        async with session.request(
            request.method,
            request.rel_url,
            headers=_onward(request.headers),
            data=await request.read() or None,
        ) as answer:
            body = await answer.read()
        if request.path == "/":
            body = body.replace(b"</head>", TAGS + b"</head>")
        return web.Response(status=answer.status, headers=_onward(answer.headers), body=body)

    async def typed(request: web.Request) -> web.Response:
        if not secrets.compare_digest(
            request.headers.get("X-Key", "").encode(), page.fragment.encode()
        ):
            raise web.HTTPUnauthorized(text="Open the address that the demo printed.")
        sent = await request.json()
        try:
            await run_typed(int(sent["viewer"]), sent["text"])
        except Unreadable as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.Response()

    app = web.Application(client_max_size=MAX_UPLOAD)
    app.router.add_get("/{name:demo\\.(?:css|js)}", _ours)
    app.router.add_post("/demo/typed", typed)
    app.router.add_route("*", "/{path:.*}", pass_on)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    async with aiohttp.ClientSession(page.origin()) as session:
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, page.host, port).start()
            except OSError as error:
                raise BadSetting(
                    f"Cannot serve the demo on port {port}: {error.strerror}."
                ) from None
            yield page.with_port(runner.addresses[0][1])
        finally:
            await runner.cleanup()


async def _ours(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    return web.Response(
        text=files("bot.demo").joinpath(name).read_text("utf-8"), content_type=OURS[name]
    )


def _onward(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name.lower() not in NOT_PASSED_ON}
