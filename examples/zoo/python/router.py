"""Sorts clicks into partitions by user. The bug: Python's hash of a key is different in each process."""

import sys
import zlib

from zoo import commit_after, has_bugs, new_consumer, new_producer

PARTITIONS = 4


def partition_of(user: bytes) -> int:
    return (hash(user) if has_bugs() else zlib.crc32(user)) % PARTITIONS


def run(servers: str) -> None:
    consumer = new_consumer(servers, "router", auto_commit=False)
    producer = new_producer(servers, "router-out")
    consumer.subscribe(["clicks"])
    while True:
        click = consumer.poll(0.1)
        if click is not None and not click.error():
            producer.produce("clicks-by-user", click.value(), click.key(), partition=partition_of(click.key()))
            producer.flush()
            commit_after(click, consumer)


if __name__ == "__main__":
    run(sys.argv[1])
