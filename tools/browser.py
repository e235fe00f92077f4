"""Chromium, for screenshots and PDFs."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from firmware_host.errors import PopdomeError

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def browser() -> Iterator[Browser]:
    if not CHROMIUM:
        raise PopdomeError("this needs chromium on PATH: apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def print_pdf(chromium: Browser, html: str, path: Path) -> None:
    with chromium.new_page() as page:
        page.set_content(html)
        page.pdf(path=path, prefer_css_page_size=True, print_background=True)
