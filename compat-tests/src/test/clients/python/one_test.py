"""The benchmark's small test with confluent-kafka. It takes an address and topic names, and prints each test's milliseconds."""

import sys
import time

from confluent_kafka import Consumer, Producer

LIMIT_SECONDS = 60


def run_one_test(address: str, name: str) -> None:
    producer = Producer({"bootstrap.servers": address})
    producer.produce(name, bytes(100))
    producer.flush(LIMIT_SECONDS)
    producer.close()
    consumer = Consumer({"bootstrap.servers": address, "group.id": name, "auto.offset.reset": "earliest"})
    consumer.subscribe([name])
    record = consumer.poll(LIMIT_SECONDS)
    if record is None or record.value() != bytes(100):
        sys.exit(f"The record of {name} was not read.")
    consumer.commit(record, asynchronous=False)
    consumer.close()


for topic in sys.argv[2:]:
    start = time.perf_counter()
    run_one_test(sys.argv[1], topic)
    print((time.perf_counter() - start) * 1000)
