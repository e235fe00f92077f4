import http.client
import json
from urllib.parse import urlsplit

import pytest

from tests.support import PATIENCE


class Served:
    """A simulator with its page, and a plain HTTP client for it."""

    def __init__(self, process):
        self.process = process
        self.url = process.expect("web")["url"]
        self.port = urlsplit(self.url).port

    def request(self, path, body=None, method=None, **headers):
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        headers = {"Content-Type": "application/json"} | {
            k.replace("_", "-"): v for k, v in headers.items()
        }
        link.request(method or ("GET" if body is None else "POST"), path, data, headers)
        response = link.getresponse()
        response.text = response.read().decode()
        link.close()
        return response

    def api(self, route, body=None):
        response = self.request(f"/api/{route}", body)
        assert response.status == 200, response.text
        return json.loads(response.text)


@pytest.fixture
def serve(spawn, tmp_path):
    def start(*arguments, config="", web="0"):
        (tmp_path / "c.toml").write_text(config)
        options = ("--config", tmp_path / "c.toml", "--state", tmp_path / "state", "--web", web)
        return Served(spawn("sim", *options, *arguments))

    return start
