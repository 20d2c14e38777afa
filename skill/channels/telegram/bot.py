"""The bot: long polling that stores each update before confirming it, and one worker that answers in order."""

import asyncio
import logging
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import TypeVar

from telegram import BotCommand, Chat, Update
from telegram.constants import ChatAction
from telegram.error import Conflict, InvalidToken, TelegramError

from skill.channels.telegram.gate import Gate
from skill.channels.telegram.mailbox import Letter, Mailbox
from skill.channels.telegram.sending import Sender, describe, make_bot, pause_for
from skill.errors import HablaError
from skill.messages import Incoming, Job, Message, Reply, Rich, rich
from skill.store.drill_state import read_drill_settings
from skill.store.environment import Environment
from skill.text import general as text
from skill.text.catalogue import Phrase, menu_languages, speaking
from skill.tutor import Tutor

T = TypeVar("T")

POLL_SECONDS = 30
TYPING_LASTS = 4.5

log = logging.getLogger(__name__)


class TelegramChannel:
    def __init__(self, environment: Environment, tutor: Tutor, announce: Callable[[str], None]) -> None:
        self._bot = make_bot(environment)
        self._tutor = tutor
        self._announce = announce
        self._mailbox = Mailbox(tutor.folder)
        self._sender = Sender(self._bot, self._mailbox)
        self._linked = read_drill_settings(tutor.folder).telegram_chat
        self._gate = Gate(environment.owner_id or self._linked)
        self._queue: asyncio.Queue[Letter] = asyncio.Queue()
        self._errands: set[asyncio.Task[None]] = set()

    def run(self) -> None:
        """Until SIGINT or SIGTERM."""

        async def until_stopped() -> None:
            serving = asyncio.ensure_future(self.serve())
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
            with suppress(asyncio.CancelledError):
                await serving

        asyncio.run(until_stopped())

    async def serve(self) -> None:
        tasks: list[asyncio.Task[None]] = []
        try:
            await self._persist(self._bot.initialize)
            await self._set_up()
            for letter in self._mailbox.waiting():
                self._queue.put_nowait(letter)
            tasks = [asyncio.create_task(self._poll()), asyncio.create_task(self._work())]
            await asyncio.gather(*tasks)
        finally:
            for task in (*tasks, *self._errands):
                task.cancel()
            await asyncio.gather(*tasks, *self._errands, return_exceptions=True)
            await self._bot.shutdown()

    async def _persist(self, call: Callable[[], Awaitable[T]]) -> T:
        """Waits out everything but a bad token."""
        for failures in count():
            try:
                return await call()
            except InvalidToken as error:
                raise HablaError(describe(error)) from None
            except TelegramError as error:
                hint = " Is another copy of the bot running, or a webhook set?" if isinstance(error, Conflict) else ""
                log.warning("Telegram: %s%s Trying again.", describe(error), hint)
                await asyncio.sleep(pause_for(error, failures))
        raise AssertionError("unreachable")

    async def _set_up(self) -> None:
        for language in reversed(menu_languages()):
            with speaking(language):
                commands = [BotCommand(name, meaning.text()) for name, meaning in text.COMMANDS.items()]
            await _if_possible(
                self._bot.set_my_commands(commands, language_code=None if language == "en" else language)
            )
        name, code = self._bot.username, self._gate.code
        if code:
            self._announce(f"To pair, send {code} to @{name}, or open https://t.me/{name}?start={code}")
        else:
            await self._link()
            self._announce(f"@{name} is running.")

    async def _link(self) -> None:
        if self._gate.owner and self._gate.owner != self._linked:
            await asyncio.to_thread(self._tutor.link_chat, self._gate.owner)
            self._linked = self._gate.owner

    async def _poll(self) -> None:
        offset = 0

        def fetch() -> Awaitable[tuple[Update, ...]]:
            return self._bot.get_updates(offset, timeout=POLL_SECONDS, allowed_updates=["message", "callback_query"])

        while True:
            # Asking for the next offset is what confirms an update, so each is on disk before that.
            updates = await self._persist(fetch)
            # After a quiet week Telegram numbers updates afresh, and an old offset would discard lower ones.
            offset = 0
            for update in updates:
                letter = await self._admit(update)
                if letter is not None and await asyncio.to_thread(self._mailbox.keep, letter):
                    self._queue.put_nowait(letter)
                offset = update.update_id + 1

    async def _admit(self, update: Update) -> Letter | None:
        user, chat, message, tap = update.effective_user, update.effective_chat, update.message, update.callback_query
        if user is None or chat is None or chat.type != Chat.PRIVATE:
            return None
        letter = Letter(
            update=update.update_id, chat=chat.id, text=None, locale=user.language_code, received=time.time()
        )
        if message and message.text and self._gate.pair(user.id, message.text):
            await self._link()
            self._announce("Paired.")
            return letter.model_copy(update={"text": "/start"})
        if user.id != self._gate.owner:
            return None
        if tap and tap.data:
            self._errand(tap.answer())
            letter.text, letter.tapped = tap.data, tap.message.message_id if tap.message else 0
        elif message:
            letter.text, letter.sent = message.text and Incoming(message.text).text, message.date.timestamp()
            letter.quotes = message.reply_to_message.message_id if message.reply_to_message else None
        else:
            return None  # an edit does not answer again
        return letter

    def _errand(self, call: Awaitable[object]) -> None:
        """A courtesy that nothing waits for."""
        task = asyncio.ensure_future(_if_possible(call))
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def _work(self) -> None:
        while True:
            letter = await self._queue.get()
            typing = asyncio.create_task(self._keep_typing(letter.chat))
            try:
                reply = await asyncio.to_thread(self._answer, letter)
            finally:
                typing.cancel()
            if letter.tapped:
                self._errand(self._bot.edit_message_reply_markup(letter.chat, letter.tapped))
            try:
                await self._sender.reply(letter.chat, reply)
            except TelegramError as error:
                log.warning("A reply could not be delivered: %s", describe(error))
            self._mailbox.done(letter)
            for job in reply.jobs:
                self._errand(self._follow_up(letter, job))

    async def _follow_up(self, letter: Letter, job: Job) -> None:
        """Runs beside the worker, so that the next message does not wait for a picture."""
        try:
            attachment = await asyncio.to_thread(self._tutor.make, job)
            await self._sender.attach(letter.chat, attachment)
        except Exception:
            log.exception("The %s could not be sent", job)
            await self._sender.reply(letter.chat, self._notice(text.FILE_FAILED, letter.locale or "en"))

    async def _keep_typing(self, chat: int) -> None:
        while True:
            self._errand(self._bot.send_chat_action(chat, ChatAction.TYPING))
            await asyncio.sleep(TYPING_LASTS)

    def _answer(self, letter: Letter) -> Reply:
        try:
            if letter.text is None:
                return self._notice(text.ONLY_TEXT, self._tutor.settings()["native"])
            question = None if letter.tapped is not None else self._mailbox.question_for(letter)
            return self._tutor.handle(Incoming(letter.text, f"telegram:{letter.update}", question, letter.locale))
        except (HablaError, OSError) as error:
            log.error("%s", error)
            return _reply(rich(str(error)))
        except Exception:
            log.exception("A message could not be handled")
            return self._notice(text.CRASHED, letter.locale or "en")

    @staticmethod
    def _notice(phrase: Phrase, language: str) -> Reply:
        with speaking(language):
            return _reply(phrase())


def _reply(message: Rich) -> Reply:
    return Reply([Message(message)])


async def _if_possible(call: Awaitable[object]) -> None:
    with suppress(TelegramError):
        await call
