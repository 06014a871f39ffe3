"""Holds the package to openapi.yaml, by the requests that it sends to a real broker."""

import re
import sys
from datetime import timedelta
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from brooklet import Brooklet, BrookletError, Fault, WaitError
from brooklet._api import Api

SPEC = yaml.safe_load((Path(__file__).parents[3] / "admin/openapi.yaml").read_text())
OPERATIONS = {
    (method.upper(), re.sub(r"\{\w+}", "[^/]+", path)): operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}
BESIDE_THE_CONTROLS = {"createTopic", "listTopics", "deleteTopic", "write", "read"}


def resolve(schema):
    return SPEC["components"]["schemas"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema


def described(schema, prefix=""):
    schema = resolve(schema)
    if "items" in schema:
        yield from described(schema["items"], prefix)
    for name, field in schema.get("properties", {}).items():
        yield prefix + name
        yield from described(field, f"{prefix}{name}.")


def fields_of(operation):
    content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    query = {p["name"] for p in operation.get("parameters", []) if p.get("in") == "query"}
    return query | set(described(content.get("schema", {})))


def sent(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from sent(item, prefix)
    elif isinstance(value, dict) and prefix != "settings.":
        for name, field in value.items():
            yield prefix + name
            yield from sent(field, f"{prefix}{name}.")


@pytest.fixture
def requests(monkeypatch):
    """The fields that were sent, by operation."""
    fields = {}
    call = Api.call

    def recording(api, method, path, body=None, *limit):
        url = urlsplit(path)
        if url.path.startswith("/api/"):
            found = [o for (m, p), o in OPERATIONS.items() if m == method and re.fullmatch(p, url.path)]
            assert found, f"openapi.yaml has no {method} {url.path}"
            fields.setdefault(found[0]["operationId"], set()).update(parse_qs(url.query), sent(body))
        return call(api, method, path, body, *limit)

    monkeypatch.setattr(Api, "call", recording)
    return fields


def use_records(kafka):
    kafka.create_topic("orders", 1, {"cleanup.policy": "compact"})
    kafka.create_topic("spare")
    kafka.delete_topic("spare")
    assert kafka.topics() == {"orders": 1}
    kafka.register_schema("text", "AVRO", '"string"')
    kafka.write_json("typed", "tea", key='"ada"', key_subject="text", value_subject="text")
    kafka.write("orders", b"tea", key=b"ada", headers={"a": "1", "b": b"2"}, partition=0, timestamp=5)
    assert len(kafka.read("orders", partition=0)) == 1
    both = {"headers": {"a": "1", "b": b"2"}, "partition": 0, "from_offsets": [0], "timeout": 5}
    for match in ({"key": "ada", "value": "tea"}, {"key": b"ada", "value": b"tea", "value_contains": "e"}):
        assert kafka.await_record("orders", **match, **both).value == "tea"
        assert kafka.await_exactly("orders", 1, quiet_period=0, **match, **both)
        assert kafka.await_quiet("orders", quiet_period=0, **match, **both)
    kafka.compact("orders")
    before = kafka.clock()
    kafka.advance(timedelta(hours=1))
    assert kafka.clock() - before >= timedelta(hours=1)


def use_groups(kafka):
    for wait in (kafka.await_assigned, kafka.await_committed):
        with pytest.raises(WaitError, match="billing"):
            wait("billing", timeout=0)
    for call in (kafka.lag, lambda group: kafka.expire_member(group, "ada")):
        with pytest.raises(BrookletError, match="billing"):
            call("billing")


def use_faults(kafka):
    scope = {"api": "Produce", "topic": "orders", "partition": 0, "client_id": "ada", "broker": 1}
    with kafka.inject(Fault.error("NOT_LEADER_OR_FOLLOWER"), times=1, **scope) as fault:
        kafka.inject(Fault.delay(0.5))
    assert fault.hits == 0
    kafka.clear_faults()
    kafka.fill_disk()
    kafka.free_disk()
    kafka.crash()
    kafka.restart()
    assert "orders" in kafka.report()


def use_chaos(kafka):
    kafka.start_chaos(1, ["consumer-kill"], "light")
    consumer = kafka.run_consumer("billing", [sys.executable, "-c", ""])
    consumer.close()
    assert consumer.kills == 0
    kafka.stop_chaos()
    assert kafka.chaos().seed is None
    kafka.assert_no_findings()


def use_brokers(brokers):
    pairs = [(brokers.stop, brokers.restart), (brokers.crash, brokers.restart), (brokers.isolate, brokers.heal)]
    for stop, start in pairs:
        stop(2)
        assert [node.id for node in brokers.nodes() if not node.running] == [2]
        start(2)
    brokers.hold_follower(3)
    assert brokers.nodes()[2].held
    brokers.release_follower(3)
    brokers.rolling_restart()
    brokers.move_leader("orders", 0, 3)
    assert brokers.leader_of("orders", 0) == 3
    assert sorted(brokers.in_sync_replicas_of("orders", 0)) == [1, 2, 3]
    brokers.restart(3)
    assert brokers.nodes()[2].running and brokers.leader_of("orders", 0) != 3
    brokers.move_coordinator("billing", 2)
    brokers.move_transaction_coordinator("payments", 2)


def use_snapshots(kafka, file):
    snapshot = kafka.snapshot("shop", file=file)
    assert kafka.snapshots() == {snapshot: "shop"}
    for source in (snapshot, "shop", file, None):
        kafka.reset(keep_topics=True)
        assert kafka.read("orders") == []
        kafka.restore(source)
        assert len(kafka.read("orders")) == 1


def test_the_package_sends_every_field_of_every_control_and_no_other(requests, tmp_path):
    with Brooklet(brokers=3, settings={"default.replication.factor": 3}) as kafka:
        use_records(kafka)
        use_groups(kafka)
        use_faults(kafka)
        use_chaos(kafka)
        use_brokers(kafka.brokers)
        use_snapshots(kafka, tmp_path / "shop.zip")

    for operation in OPERATIONS.values():
        name = operation["operationId"]
        if "controls" in operation.get("tags", []) or name in BESIDE_THE_CONTROLS:
            # Internal topics are no concern of a test.
            assert requests.get(name) == fields_of(operation) - {"internal"}, name
        else:
            assert requests.get(name, set()) <= fields_of(operation), name
