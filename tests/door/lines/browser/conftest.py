import pytest
from playwright.sync_api import sync_playwright

from door.features.accounts import passwords
from tests.door.lines.browser.tab import CHROMIUM, DESKTOP, Tab, launch
from tests.door.lines.threaded_server import open_web


# Playwright holds this thread's event loop, so it must stop before other folders' tests begin.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def board(serve, monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (2, 1, 1))
    return serve(also=[open_web])


@pytest.fixture
def new_tab(browser):
    """The test fails if the page's script throws, or the content security policy blocks a thing."""
    tabs = []

    def new_tab(device=DESKTOP):
        tabs.append(Tab(browser, device))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.page.close()
    assert not [fault for tab in tabs for fault in tab.faults]
