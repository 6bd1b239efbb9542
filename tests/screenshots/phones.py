"""A playtest whose taps go through the real Discord front end, on simcord, where they can be photographed."""

import asyncio
import shutil
from contextlib import asynccontextmanager
from dataclasses import replace

import simcord
from playwright.async_api import async_playwright

from rollkeep.discord_bot.client import Bot
from rollkeep.discord_bot.parts import INDEX
from rollkeep.engine import controls
from rollkeep.engine.replies.question_pictures import ALL_COLUMNS, columns_of
from rollkeep.engine.requests import Press
from rollkeep.engine.transaction import Transaction
from rollkeep.service.service import Service
from rollkeep.terminal.session import TerminalSession

WIDTH, HEIGHT, TALLEST_PANEL = 390, 844, 4_000
OFFLINE = ("--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync")


@asynccontextmanager
async def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        raise SystemExit("Screenshots need Chromium, and there is no `chromium` on PATH.")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path, args=[*OFFLINE, "--disable-gpu"])


@asynccontextmanager
async def on_phones(table, members, browser):
    """Puts Phones in the place of a Playtest's session. The table must then be played from another thread."""
    service = Service(table._session.engine)
    try:
        async with simcord.run(Bot(service)) as env:
            table._session = Phones(service, env, members, browser)
            await env.settle()  # The bot writes as it joins the server, and so would the first command.
            yield table._session
    finally:
        await service.aclose()


class Phones(TerminalSession):
    """While it `is_live`, taps and /start reach the channel. All else goes straight to the engine, unseen."""

    def __init__(self, service, env, members, browser):
        super().__init__(service.engine)
        self.is_live = True
        self._env, self._browser, self._loop = env, browser, asyncio.get_running_loop()
        self._guild = env.create_guild()
        self._channel = self._guild.create_text_channel("table")
        self._actors = {name: self._guild.add_member(env.create_user(name)) for name in (self.person.name, *members)}
        self._answer = self._form = None
        self._handle, service.handle = service.handle, self._keep_answer

    def origin(self):
        person = replace(self.person, id=self._actor.id)
        return replace(super().origin(), server=self._guild.id, channel=self._channel.id, person=person)

    def request(self, request):
        if self.is_live and isinstance(request, Press):
            self._run(self._press(request))
        elif self.is_live and request.path == "start":
            self._run(self._actor.slash(self._channel, "start", **request.options))
        else:
            return super().request(request)
        return self._answer

    def channel_png(self):
        """The channel as the present member sees it, down to its last message. A long one is shown from its top."""
        return self._run(self._photograph(layout="channel", mode="viewport"))

    def panel_png(self):
        """All of the present member's panel, however far it must be scrolled."""
        self._run(self._actor.slash(self._channel, "play"))
        return self._run(self._photograph(layout="message", viewport=(WIDTH, TALLEST_PANEL)))

    @property
    def _actor(self):
        return self._actors[self.person.name]

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _keep_answer(self, request, *rest, **options):
        response = await self._handle(request, *rest, **options)
        if request.origin.person.id == self._actor.id:
            self._answer = response
        return response

    async def _press(self, press):
        await self._env.advance_time(2)  # Nobody taps faster, and the bot paces its edits.
        if not (press.fields and self._form and self._form.modal["custom_id"] == press.control):
            tapped = await self._tap(press.control, press.picks or (0,))
            self._form = tapped if tapped.modal else None
        if press.fields is not None:
            menus = {box["custom_id"] for box in _controls(self._form.modal["components"]) if "options" in box}
            values = {name: [text] if name in menus else text for name, text in press.fields.items() if text}
            await self._actor.submit_modal(self._form, values)
            self._form = None

    async def _tap(self, control, picks):
        """On the newest message that has it, or else on the panel."""
        for command in ("", "play", "pending"):
            if command:
                await self._actor.slash(self._channel, command)
            if tapped := await self._tap_on_screen(control, picks) or await self._tap_by_column(control, picks):
                return tapped
        raise AssertionError(f"{self.person.name} has no button for {control}")

    async def _tap_on_screen(self, control, picks):
        values = [str(pick) for pick in picks]
        for message, each in self._on_screen():
            custom_id, offered = each["custom_id"], {option["value"] for option in each.get("options", ())}
            if custom_id.startswith(control + INDEX) and offered >= set(values):
                return await self._actor.select(message, values, custom_id=custom_id)
            if custom_id == f"{control}{INDEX}{picks[0]}" and not offered:
                return await self._actor.click(message, custom_id=custom_id)
        return None

    async def _tap_by_column(self, control, picks):
        questions = Transaction(self.engine.env, self.engine.store.reader, self.origin()).questions
        asked = (question for question in questions if question.id == controls.read(control).question)
        for place, column in enumerate(next(map(columns_of, asked), ()), ALL_COLUMNS + 1):
            if picks[0] in column and await self._tap_on_screen(control, [place]):
                return await self._tap_on_screen(control, picks)
        return None

    def _on_screen(self):
        for message in self._channel.history(viewer=self._actor)[:-9:-1]:
            yield from ((message, each) for each in _controls([part.to_dict() for part in message.components]))

    async def _photograph(self, **how):
        actor = self._actor
        async with self._env.preview(self._channel, viewers=[actor], width=WIDTH, height=HEIGHT) as preview:
            # simcord takes no browser's path, and would start and close one of its own for each preview.
            preview._capture_manager._browser = self._browser
            try:
                last = self._channel.history(viewer=actor)[-1]
                return (await preview.screenshot(target=last, allow_incomplete=True, **how)).png
            finally:
                preview._capture_manager._browser = None


def _controls(components):
    for each in components:
        if "custom_id" in each:
            yield each
        yield from _controls([*each.get("components", ()), *(each[k] for k in ("component", "accessory") if k in each)])
