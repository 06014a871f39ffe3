"""Sorts clicks into partitions by user. The bug: Python's hash of a key is different in each process."""

import sys
import time
import zlib

from zoo import has_bugs, mark_done, new_consumer, new_producer

PARTITIONS = 4


def partition_of(user: bytes) -> int:
    return (hash(user) if has_bugs() else zlib.crc32(user)) % PARTITIONS


def run(servers: str) -> None:
    consumer = new_consumer(servers, "router", {"enable.auto.offset.store": False})
    producer = new_producer(servers, "router-out")
    consumer.subscribe(["clicks"])
    while True:
        click = consumer.poll(0.1)
        if click is not None and not click.error():
            time.sleep(0.02)  # Stands for looking the user up.
            producer.produce("clicks-by-user", click.value(), click.key(), partition=partition_of(click.key()))
            producer.flush()
            mark_done(consumer, click)


if __name__ == "__main__":
    run(sys.argv[1])
