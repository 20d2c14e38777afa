"""Replies as plain text or JSON lines, and the conversation at a terminal."""

import re
import sys
from contextlib import suppress
from typing import Any

import click
import orjson

from skill.messages import Button, Incoming, Reply, Span, Style, plain
from skill.store.files import replace
from skill.tutor import Tutor

_STYLES: dict[Style, dict[str, Any]] = {
    "plain": {},
    "bold": {"bold": True},
    "italic": {"italic": True, "dim": True},
    "added": {"bold": True, "underline": True},
    "removed": {"strikethrough": True},
}
# An escape sequence in a model's or a learner's text must not drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _styled(span: Span) -> str:
    return click.style(_CONTROL.sub("", span.text), **_STYLES[span.style])


def as_text(reply: Reply, *, colour: bool = False) -> str:
    """The last message's buttons become numbered choices; any others are typed by their label."""
    blocks = []
    for message in reply.messages:
        body = "".join(map(_styled, message.text)) if colour else _CONTROL.sub("", plain(message.text))
        labels = [_CONTROL.sub("", button.label) for button in message.buttons]
        form = "[{0}] {1}" if message is reply.messages[-1] else "[{1}]"
        choices = "  ".join(form.format(number, label) for number, label in enumerate(labels, start=1))
        blocks.append(f"{body}\n{choices}".rstrip())
    return "\n\n".join(blocks)


def _send(button: Button) -> str:
    # The documented commands are sent as anyone would type them.
    return button.command if button.command in ("/hint", "/skip") else button.tap


def as_json(reply: Reply, files: list[str]) -> str:
    messages = [
        {
            "text": plain(message.text),
            "buttons": [{"label": button.label, "send": _send(button)} for button in message.buttons],
            "files": files if message is reply.messages[0] else [],
        }
        for message in reply.messages
    ]
    return orjson.dumps({"mode": reply.mode, "verdict": reply.verdict, "messages": messages}).decode()


def take_turn(tutor: Tutor, text: str, *, json: bool) -> None:
    """Files are saved in the learner's folder, and their paths shown after the text."""
    reply = tutor.handle(Incoming(text))
    if not json:
        click.echo(as_text(reply, colour=sys.stdout.isatty()))
    files = []
    for attachment in map(tutor.make, reply.jobs):
        files.append(tutor.folder / "reports" / attachment.name)
        replace(files[-1], attachment.content, durable=False)
    if json:
        click.echo(as_json(reply, [str(path) for path in files]))
    elif files:
        click.echo("\n".join(f"📎 {path}" for path in files))


def chat(tutor: Tutor, *, json: bool) -> None:
    is_typed = sys.stdin.isatty() and not json
    if is_typed:
        with suppress(ImportError):
            import readline  # noqa: F401 - gives input() line editing

    if not json:
        take_turn(tutor, "", json=False)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            line = input("\n> " if is_typed else "")
            if not json:
                click.echo("" if is_typed else f"\n> {_CONTROL.sub('', Incoming(line).text)}\n")
            take_turn(tutor, line, json=json)
