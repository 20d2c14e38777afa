"""Headless Chromium, and a vocabulary to look at in it."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


def save_page(chat):
    path = chat.folder / "page.html"
    path.write_bytes(chat.tutor.make("page").content)
    return path.as_uri()
