"""A real table in a process of its own, on loopback, and a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.web.table import Table

HOW = "Browser tests need Chromium. Install it, or run: python -m playwright install chromium"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """One for the module, since starting it and its workers takes longer than most tests."""
    with Table(tmp_path_factory.mktemp("home")) as table:
        yield table


@pytest.fixture
def table(running, home, monkeypatch):
    monkeypatch.setenv("HOTSIM_HOME", str(running.home))
    before = running.complaints().count("Traceback")
    yield running
    assert running.complaints().count("Traceback") == before, running.complaints()


@pytest.fixture
def empty_table(home):
    with Table(home) as table:
        yield table
    assert "Traceback" not in table.complaints()


@pytest.fixture(scope="session")
def browser():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=next(filter(None, found), None), args=quiet
            )
        except Error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Each page is another device. A script error, or a breach of the policy, fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def opened(url, width=1366, height=768, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
