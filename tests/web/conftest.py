import pytest
from fastapi.testclient import TestClient

from analyzer.web.app import make_app
from tests.web_visitor import BEARER, TOKEN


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
