import pytest
from confluent_kafka import Consumer, Producer


@pytest.fixture
def producer(kafka):
    producer = Producer({"bootstrap.servers": kafka.bootstrap_servers, "enable.idempotence": True})
    yield producer
    producer.flush(5)  # Or a record could land in the next test.


@pytest.fixture
def consumer(kafka):
    consumer = Consumer(
        {
            "bootstrap.servers": kafka.bootstrap_servers,
            "group.id": "billing",
            "auto.offset.reset": "earliest",
        }
    )
    yield consumer
    consumer.close()


def stored(kafka, topic):
    return [record["value"] for record in kafka.get(f"topics/{topic}/records")["records"]]


def test_a_consumer_gets_what_a_producer_sent(kafka, producer, consumer):
    producer.produce("orders", "tea")
    kafka.post("await/records", topic="orders", count=1)

    consumer.subscribe(["orders"])

    assert consumer.poll(30).value() == b"tea"


def test_a_record_is_deleted_after_a_week(kafka):
    kafka.post("topics/orders/records", records=[{"value": "tea"}])
    assert stored(kafka, "orders") == ["tea"]

    kafka.post("clock/advance", by="P8D")

    assert stored(kafka, "orders") == []


def test_a_lost_reply_makes_no_duplicate(kafka, producer):
    kafka.post("faults", effect="loseReply", api="Produce", times=1)

    producer.produce("orders", "tea")
    assert producer.flush(30) == 0

    assert kafka.get("faults")["faults"][0]["hits"] == 1
    assert stored(kafka, "orders") == ["tea"]


def test_clients_stay_connected_across_a_reset(kafka, producer, consumer):
    kafka.post("topics", name="orders")
    consumer.subscribe(["orders"])
    producer.produce("orders", "tea")
    assert consumer.poll(30).value() == b"tea"

    kafka.post("reset")
    kafka.post("topics", name="orders")
    producer.produce("orders", "milk")

    assert consumer.poll(30).value() == b"milk"
    assert stored(kafka, "orders") == ["milk"]
