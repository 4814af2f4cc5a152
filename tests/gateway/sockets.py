"""The gateway: a WebSocket for each shard, which identifies, heartbeats, and resumes where it was dropped."""

import asyncio
import json
import zlib
from collections import deque
from contextlib import suppress

import discord
from aiohttp import web

from tests.gateway import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Connection:
    """One socket, compressed as Discord's is. Frames leave in the order in which they were queued."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self._outbox = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def send(self, frame):
        self._outbox.put_nowait(frame)

    async def _write(self):
        stream = zlib.compressobj(1)
        with suppress(ConnectionError):
            while True:
                data = json.dumps(await self._outbox.get()).encode()
                await self.socket.send_bytes(stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH))


class Session:
    """What a shard has been sent, kept so that it can be sent again."""

    def __init__(self, connection, intents):
        self.id = str(payloads.snowflake())
        self.connection = connection
        self.intents = discord.Intents._from_value(intents)
        self.sent = deque(maxlen=2000)
        self._sequence = 0

    def dispatch(self, event, data):
        self._sequence += 1
        self.sent.append({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self.connection.send(self.sent[-1])


class Gateway:
    def __init__(self, channels, shards):
        self.channels = channels
        self.shards = shards
        self.url = ""
        self.sessions = {}
        self.identifies = []  # the intents that each asked for
        self.resumes = 0
        self.accepts_token = True
        self.allows_message_content = True

    def session_of(self, channel):
        return self.sessions.get((channel.guild >> 22) % self.shards)

    def dispatch(self, channel, event, data):
        if session := self.session_of(channel):
            session.dispatch(event, data)

    def drop(self):
        """Cut every connection without a goodbye."""
        for session in self.sessions.values():
            session.connection.transport.abort()

    async def close(self, code):
        for session in list(self.sessions.values()):
            await session.connection.socket.close(code=code)

    async def handle(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        connection.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(connection, **json.loads(frame.data))
        finally:
            connection.writer.cancel()
        return socket

    async def _hear(self, connection, op, d):
        if op == HEARTBEAT:
            # discord.py notes a heartbeat after sending it, and takes an instant answer for a very late one.
            asyncio.get_running_loop().call_later(0.1, connection.send, {"op": HEARTBEAT_ACK})
        elif op == IDENTIFY:
            session = Session(connection, d["intents"])
            self.identifies.append(session.intents)
            if not self.accepts_token:
                await connection.socket.close(code=4004)
            elif session.intents.message_content and not self.allows_message_content:
                await connection.socket.close(code=4014)
            else:
                self._welcome(session, d["shard"])
        elif op == RESUME:
            self._resume(connection, d["session_id"], d["seq"])

    def _welcome(self, session, shard):
        self.sessions[shard[0]] = session
        own = [channel for channel in self.channels if self.session_of(channel) is session]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
            "guilds": [{"id": str(channel.guild), "unavailable": True} for channel in own],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
        }
        session.dispatch("READY", ready)
        for channel in own:
            session.dispatch("GUILD_CREATE", payloads.guild(channel))

    def _resume(self, connection, session_id, sequence):
        session = next((session for session in self.sessions.values() if session.id == session_id), None)
        if session is None:
            connection.send({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.connection = connection
        for frame in session.sent:
            if frame["s"] > sequence:
                connection.send(frame)
        session.dispatch("RESUMED", {})
