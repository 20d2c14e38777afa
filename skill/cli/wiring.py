"""Putting the parts together. Heavy imports wait until they are needed, which keeps an idle tick light."""

from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from skill.errors import DataError, NotSentError
from skill.scheduler.tick import tick
from skill.store.drill_state import DrillKind, read_drill_settings
from skill.store.environment import Environment

if TYPE_CHECKING:
    from skill.tutor import Tutor


def open_tutor(environment: Environment, folder: Path) -> "Tutor":
    from skill.model.client import ModelClient
    from skill.tutor import Tutor

    return Tutor(folder, ModelClient(environment.model) if environment.model else None)


def run_tick(environment: Environment, folder: Path, *, to_stdout: bool = False, tutor: "Tutor | None" = None) -> None:
    def send(kind: DrillKind) -> None:
        chat = (environment.owner_id if folder.name == "me" else None) or read_drill_settings(folder).telegram_chat
        if not to_stdout and not (environment.telegram_token and chat):
            raise NotSentError(
                "No Telegram chat is paired: start `habla run` with HABLA_TELEGRAM_TOKEN, or use --stdout."
            )
        teacher = tutor or open_tutor(environment, folder)
        try:
            reply = teacher.open_drill(kind)
        except (DataError, OSError) as error:
            raise NotSentError(str(error)) from error
        try:
            if to_stdout:
                from skill.channels.terminal import as_text

                print(as_text(reply))
            elif chat:
                from skill.channels.telegram.mailbox import Mailbox
                from skill.channels.telegram.sending import push_drill

                push_drill(environment, Mailbox(folder), chat, reply)
        except NotSentError:
            teacher.withdraw_drill(reply.question)
            raise
        finally:
            teacher.close()

    tick(folder, datetime.now(UTC), Random(), send)
