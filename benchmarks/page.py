"""The vocabulary page with 20,000 words, in headless Chromium at phone width."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support.browser import PHONE, chromium, save_page
from tests.support.chat import Chat

UNTIL_PAINTED = """async (action) => {
  const start = performance.now();
  if (action.startsWith("#")) document.querySelector(action).click();
  else Object.assign(document.getElementById("search"), { value: action }).dispatchEvent(new Event("input"));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""

if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chromium() as browser:
        chat = Chat(Path(scratch)).start()
        for status in ("known", "learning"):
            chat.give_words(
                [f"{status} palabra {n}" for n in range(10_000)], status=status, context="talking about work"
            )
        chat.say("/track")
        start = perf_counter()
        address = save_page(chat)
        print(
            f"page: made in {perf_counter() - start:.1f} s, {(chat.folder / 'page.html').stat().st_size / 1e6:.1f} MB"
        )
        page = browser.new_page(viewport=PHONE)
        start = perf_counter()
        page.goto(address)
        print(f"page: loaded in {perf_counter() - start:.1f} s")
        for action in ("p", "12", "1234", "", "#only-known", "#only-all"):
            print(f"page: {action!r} painted in {page.evaluate(UNTIL_PAINTED, action):.0f} ms")
