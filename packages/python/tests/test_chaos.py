import sys

import pytest
from confluent_kafka import Producer

from brooklet import Brooklet, BrookletError, Fault, FindingsError

CONSUMER = """
import os
from confluent_kafka import Consumer

settings = {"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False}
consumer = Consumer({"bootstrap.servers": os.environ["BROKERS"], **settings})
consumer.subscribe(["orders"])
while True:
    if order := consumer.poll(1):
        consumer.commit(order, asynchronous=False)
"""


def test_a_finding_has_its_fields_and_fails_the_assertion(kafka):
    kafka.assert_no_findings()
    kafka.inject(Fault.lose_reply(), api="Produce", times=1)
    producer = Producer({"bootstrap.servers": kafka.bootstrap_servers, "client.id": "shop"})
    producer.produce("orders", "tea")
    assert producer.flush(30) == 0

    [finding] = kafka.findings()

    assert (finding.kind, finding.client_id, finding.topic, finding.group) == (
        "duplicate-write",
        "shop",
        "orders",
        None,
    )
    assert kafka.suspicions() == []
    with pytest.raises(FindingsError, match="(?s)duplicate-write.*enable.idempotence"):
        kafka.assert_no_findings()


def test_a_consumer_is_killed_once_and_started_again(kafka):
    kafka.start_chaos(1, kinds=["consumer-kill"])
    for number in range(20):
        kafka.write("orders", str(number))

    with kafka.run_consumer("billing", [sys.executable, "-c", CONSUMER], {"BROKERS": kafka.bootstrap_servers}) as app:
        kafka.await_committed("billing")

    assert app.kills == 1


def test_a_consumer_that_failed_by_itself_fails_the_block(kafka):
    app = kafka.run_consumer("billing", [sys.executable, "-c", "exit(3)"])
    with pytest.raises(BrookletError, match="'billing' exited with status 3"), app:
        app._process.wait()
    with pytest.raises(TypeError, match="list"):
        kafka.run_consumer("billing", "python billing.py")


def test_the_fixture_returns_to_the_chaos_that_the_broker_began_with(monkeypatch):
    monkeypatch.setenv("BROOKLET_CHAOS_INTENSITY", "heavy")
    with Brooklet(settings={"brooklet.chaos.seed": 0, "brooklet.chaos.kinds": "throttle"}) as kafka:
        kafka.start_chaos(2, ["rebalance"], "light")
        kafka.stop_chaos()

        kafka._restore_chaos()

        chaos = kafka.chaos()
        assert (chaos.seed, chaos.kinds, chaos.intensity) == (0, ["throttle"], "normal")
