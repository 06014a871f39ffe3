import pytest
from confluent_kafka import Producer


@pytest.mark.brooklet_chaos(seeds=3)
def test_each_order_is_stored_once(kafka):
    producer = Producer({"bootstrap.servers": kafka.bootstrap_servers, "enable.idempotence": True})
    for number in range(10):
        producer.produce("orders", f"order {number}")
        assert producer.flush(30) == 0

    assert len(kafka.read("orders")) == 10
