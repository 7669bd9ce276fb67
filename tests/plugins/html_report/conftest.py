import pytest
from browser import browser_page


class Report:
    def __init__(self, page):
        self.page = page
        self.step, self.story, self.details = (page.locator(f"#{name}") for name in ("step", "story", "details"))
        self.cursor = page.locator("#code [aria-selected]")
        self.rows = page.locator("#code .row")
        self.shaders = page.locator("#shaders a")

    def open(self, path, fragment=""):
        self.page.goto("about:blank")
        self.page.goto(path.as_uri() + fragment)
        self.cursor.wait_for()

    def choose_pass(self, name):
        self.page.locator("#passes a", has_text=name).first.click()

    def choose_line(self, text):
        self.rows.filter(has_text=text).first.locator(".mark").click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


@pytest.fixture(scope="module")
def page():
    with browser_page() as page:
        yield page


@pytest.fixture
def report(page):
    """A page must raise nothing and fetch nothing."""
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request))
    yield Report(page)
    assert not trouble
