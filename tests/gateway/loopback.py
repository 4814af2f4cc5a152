"""A small Discord on 127.0.0.1: the REST routes that the bot uses, and the things that players do."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web
from discord import InteractionResponseType as Response
from discord import InteractionType

from tests.gateway import payloads
from tests.gateway.payloads import APPLICATION, EPHEMERAL
from tests.gateway.sockets import Gateway

TOKEN = "loopback.only.token"
PATIENCE = 60  # seconds; only a failing test waits this long


def _future():
    return asyncio.get_running_loop().create_future()


def _resolve(future, value):
    if not future.done():
        future.set_result(value)


@dataclass(eq=False)
class Channel:
    """The one channel of a server."""

    id: int
    guild: int
    messages: dict = field(default_factory=dict)  # the bot's public ones, by id
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    async def next_message(self):
        """The next message that the bot posts here."""
        count = len(self.messages)
        async with asyncio.timeout(PATIENCE):
            while len(self.messages) == count:
                self.changed.clear()
                await self.changed.wait()
        return list(self.messages.values())[count]


@dataclass(eq=False)
class Interaction:
    id: str
    channel: Channel
    original: dict | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged: asyncio.Future = field(default_factory=_future)  # the seconds that it took
    answered: asyncio.Future = field(default_factory=_future)  # the first message, edit or form

    def __await__(self):
        return asyncio.wait_for(self.answered, PATIENCE).__await__()


@dataclass
class Fault:
    route: str
    status: int
    times: float


class Loopback:
    """`async with Loopback() as discord`. Each server has one channel, and servers alternate between shards."""

    def __init__(self, servers=1, shards=1):
        self.channels = [Channel(id=10**6 + n, guild=(10**6 + n) << 22) for n in range(servers)]
        self.gateway = Gateway(self.channels, shards)
        self.token = TOKEN
        self.commands = []
        self.requests = Counter()  # by method and first part of the path
        self.faults = []
        self.unknown_routes = []
        self.on_message = lambda channel, message: None  # hears each public message and edit
        self._interactions = {}
        self._routes = [
            (re.compile(pattern), handler)
            for pattern, handler in {
                r"POST /interactions/\d+/(.+)/callback": self._callback,
                r"POST /webhooks/\d+/([^/]+)": self._follow_up,
                r"(?:PATCH|GET) /webhooks/\d+/([^/]+)/messages/(.+)": self._edit_reply,
                r"POST /channels/(\d+)/messages": self._post,
                r"(?:PATCH|GET) /channels/(\d+)/messages/(\d+)": self._edit,
                r"POST /channels/\d+/typing|PUT /channels/.+/reactions/.+|DELETE .+/messages/.+": lambda _: {},
                r"GET /users/@me": lambda _: payloads.user(APPLICATION),
                r"GET /oauth2/applications/@me": lambda _: payloads.application(),
                r"GET /gateway/bot": self._where_to_connect,
                r"GET /applications/\d+/commands": lambda _: self.commands,
                r"PUT /applications/\d+/commands": self._sync,
            }.items()
        ]

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def fail(self, route, status, times=1):
        """Answer the next requests whose "METHOD /path" matches with an error."""
        self.faults.append(Fault(route, status, times))

    def say(self, channel, author, text):
        message = payloads.message(channel, author, {"content": text})
        if f"<@{APPLICATION}>" in text:
            message["mentions"] = [payloads.user(APPLICATION)]
        elif not self.gateway.session_of(channel).intents.message_content:
            message["content"] = ""
        self.gateway.dispatch(channel, "MESSAGE_CREATE", message)

    async def ask(self, channel, author, text):
        """Say something and wait for the bot's next message."""
        self.say(channel, author, text)
        return await channel.next_message()

    def slash(self, channel, author, command, /, **values):
        root, *subcommands = command.split()
        options = [{"name": n, "type": {str: 3, int: 4, bool: 5}[type(v)], "value": v} for n, v in values.items()]
        for name in subcommands:
            options = [{"name": name, "type": 1, "options": options}]
        data = {"id": "1", "name": root, "type": 1, "options": options}
        return self._interact(channel, author, InteractionType.application_command, data)

    def click(self, channel, author, message, button):
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return self._interact(channel, author, InteractionType.component, data, message)

    def _interact(self, channel, author, kind, data, message=None):
        payload = payloads.interaction(channel, author, kind, data)
        if message:
            payload["message"] = message
        interaction = self._interactions[payload["token"]] = Interaction(payload["id"], channel, message)
        self.gateway.dispatch(channel, "INTERACTION_CREATE", payload)
        return interaction

    async def _handle(self, request):
        if request.path == "/":
            return await self.gateway.handle(request)
        route = f"{request.method} {request.path.removeprefix('/api')}"
        self.requests[request.method, route.split("/")[1]] += 1
        try:
            body = await _body_of(request)
        except ConnectionError:  # the bot was killed halfway through a request
            return web.Response(status=400)
        if request.headers.get("Authorization", f"Bot {self.token}") != f"Bot {self.token}":
            return _error(401)
        for fault in self.faults:
            if fault.times and re.match(fault.route, route):
                fault.times -= 1
                return _error(fault.status)
        for pattern, handler in self._routes:
            if match := pattern.fullmatch(route):
                answer = handler(body, *match.groups())
                if handler == self._callback and isinstance(answer, dict) and "with_response" not in request.query:
                    return web.Response(status=204)
                return answer if isinstance(answer, web.Response) else _json(answer)
        self.unknown_routes.append(route)
        return _error(404)

    def _where_to_connect(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": limit}

    def _sync(self, commands):
        known = {"application_id": str(APPLICATION), "description": "", "version": "1"}
        self.commands = [{"id": str(n), **known, **command} for n, command in enumerate(commands, 1)]
        return self.commands

    def _channel(self, id_):
        return self.channels[int(id_) - self.channels[0].id]

    def _publish(self, channel, message, event):
        if not message["flags"] & EPHEMERAL:
            channel.messages[message["id"]] = message
            channel.changed.set()
            self.gateway.dispatch(channel, event, message)
            self.on_message(channel, message)
        return message

    def _create(self, channel, body):
        return self._publish(channel, payloads.message(channel, APPLICATION, body), "MESSAGE_CREATE")

    def _change(self, channel, message, body):
        message = channel.messages.get(message["id"], message)
        return self._publish(channel, {**message, **payloads.editable(body)}, "MESSAGE_UPDATE") if body else message

    def _post(self, body, channel_id):
        return self._create(self._channel(channel_id), body)

    def _edit(self, body, channel_id, message_id):
        channel = self._channel(channel_id)
        message = channel.messages.get(message_id)
        return self._change(channel, message, body) if message else _error(404)

    def _callback(self, body, token):
        interaction = self._interactions[token]
        if interaction.acknowledged.done() and not interaction.acknowledged.cancelled():
            return _error(400, code=40060)
        _resolve(interaction.acknowledged, time.perf_counter() - interaction.sent_at)
        kind, data = Response(body["type"]), body.get("data") or {}
        answer = {"interaction": {"id": interaction.id}, "resource": {"type": kind.value}}
        if kind is Response.channel_message:
            interaction.original = self._create(interaction.channel, data)
        elif kind is Response.message_update:
            interaction.original = self._change(interaction.channel, interaction.original, data)
        elif kind is Response.deferred_channel_message:
            interaction.original = payloads.message(interaction.channel, APPLICATION, data)
        if kind in (Response.channel_message, Response.message_update):
            answer["interaction"]["response_message_id"] = interaction.original["id"]
            answer["resource"]["message"] = interaction.original
            _resolve(interaction.answered, interaction.original)
        elif kind is Response.modal:
            _resolve(interaction.answered, data)
        return answer

    def _follow_up(self, body, token):
        interaction = self._interactions[token]
        message = self._create(interaction.channel, body)
        _resolve(interaction.answered, message)
        return message

    def _edit_reply(self, body, token, message_id):
        interaction = self._interactions[token]
        message = self._change(
            interaction.channel, interaction.channel.messages.get(message_id, interaction.original), body
        )
        _resolve(interaction.answered, message)
        return message


async def _body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.clone(client_max_size=10 << 20).post())["payload_json"])
    return json.loads(await request.read() or "{}")


def _json(value, status=200):
    # discord.py takes a 429 without Via for a ban, and reads JSON only under this exact content type.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


def _error(status, code=0):
    code = code or {403: 50013, 404: 10008}.get(status, 0)
    return _json({"message": f"Error {status}", "code": code, "retry_after": 0.2, "global": False}, status)
