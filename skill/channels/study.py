"""`habla study`: the card on the left, the tutor on the right. Every key only sends the tutor a command."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from PIL.Image import Image
from rich.text import Text
from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Footer, Input, Static

from skill.channels.terminal import printable, saved
from skill.errors import HablaError, explain
from skill.messages import Button, Incoming, Job, Reply, Rich, Style, rich
from skill.reports.thumbnails import thumbnail
from skill.store.media import is_picture
from skill.text import study as text
from skill.text.catalogue import speaking
from skill.tutor import Tutor

_STYLES: dict[Style, str] = {
    "plain": "",
    "bold": "bold",
    "italic": "italic dim",
    "added": "bold underline",
    "removed": "strike",
}
_KEYS = {
    "space": ("reveal", "reveal"),
    "a": ("guess", "write('')"),
    "p": ("play", "send('/listen')"),
    "m": ("mute", "mute"),
    "n": ("note", "write('/note ')"),
    "t": ("tip", "send('/tip')"),
    "question_mark": ("ask", "write('/ask ')"),
    "slash": ("search", "write('/search ')"),
    "b": ("browse", "write('/browse ')"),
    "u": ("undo", "send('/undo')"),
    "q": ("quit", "leave"),
}
_PLAYERS = (("mpv", "--no-video"), ("ffplay", "-nodisp", "-autoexit"), ("afplay",), ("paplay",))
NOTES_KEPT = 60


def _styled(spans: Rich) -> Text:
    return Text.assemble(*((printable(span.text), _STYLES[span.style]) for span in spans))


def _in_characters(picture: Image) -> Text:
    """Each character is two pixels, one above the other."""
    pixels, row = picture.tobytes(), 3 * picture.width

    def colour(x: int, y: int) -> str:
        start = min(y, picture.height - 1) * row + 3 * x
        return f"#{pixels[start : start + 3].hex()}"

    lines = (
        Text.assemble(*(("▀", f"{colour(x, y)} on {colour(x, y + 1)}") for x in range(picture.width)))
        for y in range(0, picture.height, 2)
    )
    return Text("\n").join(lines)


class StudyApp(App[None]):
    """The full-screen flashcards of one learner."""

    CSS = """
    #left { width: 3fr; border: round $primary; padding: 1 2; }
    #card { height: 1fr; content-align: center middle; text-align: center; }
    #picture { text-align: center; }
    #choices { text-align: center; }
    #tutor { width: 2fr; border: round $secondary; padding: 0 1; }
    #tutor Static { margin-bottom: 1; }
    Input { display: none; }
    """
    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("escape", "cancel", show=False),
        *(Binding(str(number), f"choose({number})", show=False) for number in range(1, 10)),
    ]

    def __init__(self, tutor: Tutor) -> None:
        super().__init__()
        self._tutor = tutor
        self._native = tutor.native
        self._buttons: list[Button] = []
        self._prefix = ""
        self._is_busy = False
        self._lacks_a_player = False
        self._player: subprocess.Popen[bytes] | None = None
        with speaking(self._native):
            for key, (name, action) in _KEYS.items():
                self.bind(key, action, description=text.KEYS[name].text())

    def compose(self) -> ComposeResult:
        """Lay out the card, the tutor's pane, the line to type in and the keys."""
        with Horizontal():
            with Vertical(id="left"):
                yield Static(id="picture")
                yield Static(id="card")
                yield Static(id="choices")
            yield VerticalScroll(id="tutor", can_focus=False)
        yield Input(disabled=True)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        """Start the flashcards."""
        with speaking(self._native):
            self.query_one("#tutor").border_title = text.TUTOR.text()
        self.action_send("/cards")

    def action_send(self, message: str) -> None:
        """Send the tutor a message, unless it is still answering the last."""
        if not self._is_busy:  # a key pressed early was meant for what is still on the screen
            self._is_busy = True
            self._turn(message)

    def action_reveal(self) -> None:
        """Turn the card over, if it is not yet."""
        if self._buttons and not self._buttons[0].command.startswith("/grade"):
            self.action_choose(1)

    def action_choose(self, number: int) -> None:
        """Press the button with this number."""
        if number <= len(self._buttons):
            self.action_send(self._buttons[number - 1].tap)

    def action_mute(self) -> None:
        """Turn the sound off, or on again."""
        self.action_send("/mute" if self._tutor.settings()["audio"] == "on" else "/unmute")

    def action_write(self, prefix: str) -> None:
        """Open the line to type in. What is typed is sent after this prefix."""
        line = self.query_one(Input)
        self._prefix = prefix
        line.placeholder = prefix.strip("/ ")
        line.display = True
        line.disabled = False
        self.set_focus(line)

    def action_cancel(self) -> None:
        """Empty and close the line to type in."""
        line = self.query_one(Input)
        line.value = ""
        line.display = False
        line.disabled = True

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Send what was typed."""
        self.action_cancel()
        message = (self._prefix + event.value).strip()
        if message:
            self.action_send(message)

    def action_leave(self) -> None:
        """End the session and quit."""
        with suppress(OSError):  # on a full disk the session stays open, and every answer is saved already
            self._tutor.handle(Incoming("/stop"))
        self.exit()

    @work(thread=True)
    def _turn(self, message: str) -> None:
        try:
            reply = self._tutor.handle(Incoming(message))
            self.call_from_thread(self._show, reply)
        except (HablaError, OSError) as error:
            self.call_from_thread(self._note, rich(explain(error)))
        finally:
            self._is_busy = False

    @work(thread=True)
    def _follow_up(self, job: Job) -> None:
        try:
            reply = self._tutor.work(job)
            if self.is_running:
                self.call_from_thread(self._show, reply)
        except (HablaError, OSError) as error:
            self.call_from_thread(self._note, rich(explain(error)))

    def _show(self, reply: Reply) -> None:
        front = None if reply.stays_put else next(reversed(reply.messages), None)
        for message in reply.messages:
            if message is not front:
                self._note(message.text)
        if front:
            self._buttons = [button for message in reversed(reply.messages) for button in message.buttons]
            labels = [f"[{n}] {each.label}" for n, each in enumerate(self._buttons, 1)]
            choices = "\n".join("   ".join(labels[n : n + 2]) for n in range(0, len(labels), 2))
            self.query_one("#picture", Static).update("")
            self.query_one("#card", Static).update(_styled(front.text))
            self.query_one("#choices", Static).update(_styled(rich(choices)))
        for attachment in reply.files:
            path = saved(self._tutor, attachment)
            if attachment.path and not is_picture(attachment.name):
                self._play(path)
            else:
                self._note(rich(f"📎 {path}"))
        self._draw([each.path for each in reply.files if each.path and is_picture(each.name)])
        for job in reply.jobs:
            self._follow_up(job)

    def _draw(self, pictures: list[Path]) -> None:
        """The first that can be drawn, over up to half the card. Characters are coarse, so its file is named too."""
        width, height = self.query_one("#left").content_size
        drawn = next(filter(None, (thumbnail(path, (max(width, 1), max(height, 1))) for path in pictures)), None)
        if drawn:
            self.query_one("#picture", Static).update(_in_characters(drawn))

    def _note(self, spans: Rich) -> None:
        pane = self.query_one("#tutor", VerticalScroll)
        pane.remove_children(pane.children[:-NOTES_KEPT])
        pane.mount(Static(_styled(spans)))
        pane.scroll_end(animate=False)

    def _play(self, path: Path) -> None:
        if self._player:
            self._player.terminate()
            self._player.wait()
        command = next((each for each in _PLAYERS if shutil.which(each[0])), None)
        if command:
            quiet = subprocess.DEVNULL
            self._player = subprocess.Popen([*command, path], stdin=quiet, stdout=quiet, stderr=quiet)
        elif not self._lacks_a_player:
            self._lacks_a_player = True
            with speaking(self._native):
                self._note(text.NO_PLAYER(path=str(path)))
