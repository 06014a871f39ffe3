"""The `kafka` fixture: one Brooklet process for the whole run, reset for each test."""

import json
import os
import subprocess
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

START_SECONDS = 300  # In a checkout, the command builds Brooklet first.
HTTP = build_opener(ProxyHandler({}))  # A proxy could not reach a loopback port.


@dataclass(frozen=True)
class Brooklet:
    bootstrap_servers: str
    http_url: str

    def get(self, route: str) -> Any:
        return self.call("GET", route)

    def post(self, route: str, **fields: Any) -> Any:
        return self.call("POST", route, json.dumps(fields).encode())

    def call(self, method: str, route: str, body: bytes | None = None) -> Any:
        """Calls a route under /api/v1. A refusal or a wait that runs out fails the test."""
        headers = {"Content-Type": "application/json"}
        request = Request(f"{self.http_url}/api/v1/{route}", body, headers, method=method)
        try:
            with HTTP.open(request) as reply:
                is_json = reply.headers.get_content_type() == "application/json"
                return json.load(reply) if is_json else reply.read().decode()
        except HTTPError as refusal:
            with refusal:
                raise AssertionError(json.load(refusal)["error"]) from None


@pytest.fixture(scope="session")
def brooklet(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Brooklet]:
    ready_file = tmp_path_factory.mktemp("brooklet") / "ready.json"
    command = [os.environ.get("BROOKLET", "brooklet"), "start", "--port", "0", "--ephemeral"]
    command += ["--ready-file", str(ready_file), "--exit-with-parent"]
    command += ["--override", "brooklet.test.controls=true"]
    command += ["--override", "brooklet.http.port=0"]
    with subprocess.Popen(command) as process:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not ready_file.exists():
                if process.poll() is not None or time.monotonic() > deadline:
                    pytest.fail("Brooklet did not start: see its output.")
                time.sleep(0.01)
            ready = json.loads(ready_file.read_text())
            yield Brooklet(ready["bootstrapServers"], ready["httpUrl"])
        finally:
            process.terminate()


@pytest.fixture
def kafka(brooklet: Brooklet) -> Brooklet:
    brooklet.post("reset")
    return brooklet


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Adds Brooklet's report to a failure, unless a wait has put it there already."""
    result = yield
    broker = (getattr(item, "funcargs", None) or {}).get("brooklet")
    message = str(call.excinfo.value) if call.excinfo else ""
    if result.failed and broker and f"Brooklet at {broker.bootstrap_servers}" not in message:
        try:
            report = broker.get("report")
        except OSError as error:
            report = f"There is none: {error}"
        result.sections.append(("Brooklet's report", report))
    return result
