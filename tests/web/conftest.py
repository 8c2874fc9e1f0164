import os
import shutil

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import sync_playwright

from analyzer.web.app import make_app
from tests.web_visitor import BEARER, TOKEN

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_BROWSER = "the browser tests need Chromium on the PATH"


@pytest.fixture
def app(tmp_path):
    """With no warm-up, so that a test loads only the kernels that it needs."""
    app = make_app(tmp_path, TOKEN, prepare=lambda job: None)
    app.state.site.pool.warm_up.wait()
    yield app
    app.state.site.pool.close()


@pytest.fixture
def client(app):
    with TestClient(app, base_url="http://127.0.0.1:9939", headers=BEARER) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    """Chromium, or the Firefox that the variable FIREFOX names."""
    if not (firefox := os.environ.get("FIREFOX")) and CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        if firefox:
            still = {"ui.prefersReducedMotion": 1}
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=firefox, firefox_user_prefs=still
            )
        else:
            yield playwright.chromium.launch(executable_path=CHROMIUM)
