"""The HTTP side: what the bot asks for, and the faults that a test plants in its way."""

import asyncio
import json
import math
import re
from collections import defaultdict

from aiohttp import web

from tests.loopback import world
from tests.loopback.limits import V2, ApiError, check_commands, check_form, check_suggestions, need
from tests.loopback.rate_limit import ROUTE_REQUESTS_A_SECOND, RateLimit
from tests.loopback.replies import Message
from tests.loopback.world import APPLICATION, BOT_USER, TOKEN, snowflake, user

ANSWER, DEFER, DEFER_UPDATE, UPDATE, SUGGEST, OPEN_FORM = range(4, 10)
CALLBACKS = {
    world.COMMAND: (ANSWER, DEFER, OPEN_FORM),
    world.COMPONENT: (ANSWER, DEFER, DEFER_UPDATE, UPDATE, OPEN_FORM),
    world.AUTOCOMPLETE: (SUGGEST,),
    world.SUBMIT: (ANSWER, DEFER, DEFER_UPDATE, UPDATE),
}
GLOBAL, LOCKED = 0, 160005
# discord.py parses only this exact content type, and takes a 429 without Via for a ban.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 loopback"}


class Rest:
    def __init__(self, gateway, servers):
        self.application, self.logins_left = APPLICATION, 1_000
        self.gateway_url = ""
        """What the bot is told to connect to."""
        self.commands = {}
        """By server id or GLOBAL, then by name."""
        self.syncs = []
        """The scope of each sync that was carried out."""
        self.replies, self.messages = {}, {}
        self.private_messages, self.edits = {}, []
        """Private messages by id, and the id of each public one whenever it is edited through its channel."""
        self.violations = []
        """The requests that Discord would have refused. A planted fault is not one."""
        self.faults = []
        self.installed = {server.id for server in servers}
        """The servers that have the application, with or without its bot member."""
        self.denied = {}
        """By channel, the permission bits that the bot lacks there."""
        self.granted = world.BOT_PERMISSIONS
        self.locked, self.uninvited = set(), {server.private_thread for server in servers}
        """The threads that are locked, and the private ones that the bot is not in."""
        self.refuses_files = False
        """Whether a message that has a file, new or kept, gets a 400. It counts as a planted fault."""
        self.posted, self.uploads = [], {}
        """The messages that answered no interaction, and members' files by id."""
        self.rate_limit, self.endpoint_url = RateLimit(), None
        self.seconds_to_acknowledge, self.seconds_to_upload = math.inf, 0
        self._gateway = gateway
        self._threads = {thread for server in servers for thread in (server.thread, server.private_thread)}
        self._route_limits = defaultdict(lambda: RateLimit(ROUTE_REQUESTS_A_SECOND))

    def fail_next(self, route, status, *, code=0, retry_after=0.1):
        """Fail, with no effect, the next request whose method and path contain `route`."""
        self.faults.append((route, status, code, retry_after))

    def channel(self, channel):
        """The public messages there, oldest first."""
        return [message for message in self.messages.values() if int(message.json["channel_id"]) == channel]

    def permissions(self, channel):
        """As an interaction gives them, which look the same in a private thread that the bot is not in."""
        return self.granted & ~self.denied.get(channel, 0)

    def can_see(self, channel):
        is_member = any(server.id < channel <= server.private_thread for server in self._gateway.servers)
        is_let_in = channel not in self.uninvited or self.permissions(channel) & world.MANAGE_THREADS
        return is_member and is_let_in and self.permissions(channel) & world.VIEW

    async def download(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

    async def handle(self, request):
        route = f"{request.method} /{request.match_info['path']}"
        if not (channel := re.search(r" /channels/(\d+)", route)):
            return await self._handle(request, route)
        bucket = re.sub(r"\d+", "id", route)
        limit = self._route_limits[bucket, channel[1]]
        response = _slow_down(seconds) if (seconds := limit.wait()) else await self._handle(request, route)
        response.headers.update(limit.headers(bucket))
        return response

    async def _handle(self, request, route):
        try:
            body, files = await _read(request)
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        if fault := next((fault for fault in self.faults if fault[0] in route), None):
            self.faults.remove(fault)
            return _respond(fault[1], {"code": fault[2], "message": "A planted fault.", "retry_after": fault[3]})
        parts = request.match_info["path"].split("/")
        if parts[0] not in ("interactions", "webhooks") and (refused := self._admit(request, parts)) is not None:
            return refused
        if self.refuses_files and isinstance(body, dict) and body.get("data", body).get("attachments"):
            return _respond(400, {"code": 50035, "message": "Invalid Form Body"})
        if files:
            await asyncio.sleep(self.seconds_to_upload)
        try:
            return _respond(200, self._route(request.method, parts, body, files))
        except ApiError as error:
            if not (error.code == LOCKED and parts[0] == "interactions"):  # Only trying could tell the member why.
                self.violations.append(f"{route}: {error}")
            return _respond(error.status, {"code": error.code, "message": str(error)})

    def _admit(self, request, parts):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _respond(401, {"code": 0, "message": "401: Unauthorized"})
        if seconds := self.rate_limit.wait():
            return _slow_down(seconds, everywhere=True)
        if parts[2:3] == ["guilds"] and int(parts[3]) not in self.installed:
            return _respond(403, {"code": 50001, "message": "Missing Access"})
        return None

    def _route(self, method, parts, body, files):
        route = {"interactions": self._answer, "webhooks": self._answer, "channels": self._in_channel}
        answer = route.get(parts[0], self._about_the_bot)(method, parts, body, files)
        need(answer is not None, "the loopback has no such route", status=404, code=0)
        return answer

    def _answer(self, method, parts, body, files):
        match method, *parts:
            case "POST", "interactions", _, token, "callback":
                return self._acknowledge(self._reply(token), body["type"], body.get("data") or {}, files)
            case "POST", "webhooks", _, token:
                need(self._reply(token).acknowledged, "not acknowledged yet", status=404, code=10015)
                is_edit = self._reply(token).placeholder is not None
                need(not (is_edit and body.get("flags", 0) & V2), "only an edit makes a placeholder Components v2")
                return self._post(self._reply(token), body, files)
            case "PATCH", "webhooks", _, token, "messages", "@original":
                reply = self._reply(token)
                if reply.placeholder is not None:
                    return self._post(reply, body, files)
                need(reply.tapped or reply.messages, "no such message", status=404, code=10008)
                return (reply.update(body, files) if reply.tapped else reply.messages[0].edit(body, files)).json
            case "PATCH", "webhooks", _, token, "messages", message:
                return self.messages[message].edit(body, files).json
            case "DELETE", "webhooks", _, token, "messages", "@original":
                self._reply(token).placeholder = None
                return {}
        return None

    def _in_channel(self, method, parts, body, files):
        match method, *parts:
            case "POST", "channels", channel, "messages":
                sending = world.SEND_IN_THREADS if int(channel) in self._threads else world.SEND
                self._require(
                    channel, sending | world.ATTACH * bool(files) | world.HISTORY * ("message_reference" in body)
                )
                need(int(channel) not in self.locked, "the thread is locked", status=403, code=LOCKED)
                self.posted.append(message := Message(channel, body, files, private=False))
                self.messages[message.json["id"]] = message
                return message.json
            case "PUT" | "DELETE", "channels", channel, "messages", "pins", message:
                self._require(channel, world.HISTORY | world.PIN)
                self.messages[message].json["pinned"] = method == "PUT"
                return {}
            case "DELETE", "channels", channel, "messages", message:
                self._require(channel)
                need(self.messages.pop(message, None), "no such message", status=404, code=10008)
                return {}
            case "GET" | "PATCH", "channels", channel, "messages", message:
                self._require(channel, world.HISTORY if method == "GET" else world.ATTACH * bool(files))
                need(message in self.messages, "no such message", status=404, code=10008)
                if method == "PATCH":
                    self.messages[message].edit(body, files)
                    self.edits.append(message)
                return self.messages[message].json
        return None

    def _about_the_bot(self, method, parts, body, _files):
        match method, *parts:
            case "PUT", "applications", _, *scope, "commands":
                return self._sync(int(scope[1]) if scope else GLOBAL, body)
            case "GET", "applications", _, *scope, "commands":
                return list(self.commands.get(int(scope[1]) if scope else GLOBAL, {}).values())
            case "GET", "users", "@me":
                return BOT_USER
            case "GET", "oauth2", "applications", "@me":
                about = {"name": "Rollkeep", "description": "", "icon": None, "verify_key": "", "owner": user("host")}
                about["interactions_endpoint_url"] = self.endpoint_url
                return {"id": str(self.application), "bot_public": False, "bot_require_code_grant": False, **about}
            case "GET", "gateway", "bot":
                limit = {"total": 1_000, "remaining": self.logins_left, "reset_after": 7_200_000, "max_concurrency": 1}
                return {"url": self.gateway_url, "shards": self._gateway.shards, "session_start_limit": limit}
        return None

    def _require(self, channel, bits=0):
        need(self.can_see(int(channel)), "no access", status=403, code=50001)
        need(self.permissions(int(channel)) & bits == bits, "a permission is missing", status=403, code=50013)

    def _reply(self, token):
        need(token in self.replies, "no such interaction", status=404, code=10062)
        return self.replies[token]

    def _acknowledge(self, reply, kind, body, files):
        need(not reply.acknowledged, "acknowledged twice", code=40060)
        need(reply.age <= self.seconds_to_acknowledge, "acknowledged too late", status=404, code=10062)
        need(kind in CALLBACKS[reply.interaction["type"]], f"this interaction takes no callback of type {kind}")
        if int(reply.interaction["channel_id"]) in self.locked:
            reply.refused.append(body)
            raise ApiError(403, LOCKED, "the thread is locked")
        about = {"id": reply.interaction["id"], "type": reply.interaction["type"]}
        answer = {"interaction": about}
        if kind in (DEFER_UPDATE, UPDATE):
            need("message" in reply.interaction, "no message was tapped")
            key = reply.interaction["message"]["id"]
            reply.tapped = self.messages.get(key) or self.private_messages[key]
        if kind in (ANSWER, UPDATE):
            message = self._post(reply, body, files) if kind == ANSWER else reply.update(body, files).json
            about["response_message_id"] = message["id"]
            answer["resource"] = {"type": kind, "message": message}
        elif kind == DEFER:
            reply.placeholder = body.get("flags", 0)
        elif kind == SUGGEST:
            check_suggestions(body["choices"])
            reply.suggestions = [choice["name"] for choice in body["choices"]]
            reply.note_answer()
        elif kind == OPEN_FORM:
            check_form(body)
            reply.form = body
            reply.note_answer()
        reply.acknowledged, reply.deferred = True, kind in (DEFER, DEFER_UPDATE)
        return answer

    def _post(self, reply, body, files):
        message = reply.add(body, files)
        tapped = reply.interaction.get("message", {}).get("id")
        message.answers_a_secret = not message.private and (
            tapped in self.private_messages or reply.messages[0].private
        )
        (self.private_messages if message.private else self.messages)[message.json["id"]] = message
        return message.json

    def _sync(self, scope, commands):
        check_commands(commands)
        self.syncs.append(scope)
        stamp = {"application_id": str(self.application), "version": "1"}
        self.commands[scope] = {command["name"]: command | stamp | {"id": snowflake()} for command in commands}
        return list(self.commands[scope].values())


async def _read(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.body_exists else {}, {}
    form = await request.post()
    files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
    return json.loads(form["payload_json"]), files


def _slow_down(seconds, *, everywhere=False):
    return _respond(429, {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere})


def _respond(status, body):
    return web.Response(status=status, body=json.dumps(body).encode(), headers=HEADERS)
