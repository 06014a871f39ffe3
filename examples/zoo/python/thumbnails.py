"""Makes thumbnails on a worker thread. The bug: auto-commit covers the records that still wait for the worker."""

import sys
import time
from queue import Queue
from threading import Thread

from confluent_kafka import Message
from zoo import commit_after, has_bugs, new_consumer, new_producer


def run(servers: str) -> None:
    consumer = new_consumer(servers, "thumbnails", auto_commit=has_bugs())
    producer = new_producer(servers, "thumbnails-out")
    waiting: Queue[Message] = Queue(maxsize=5)
    done: Queue[Message] = Queue()

    def work() -> None:
        while True:
            photo = waiting.get()
            time.sleep(0.02)  # Stands for scaling the photo.
            producer.produce("thumbnails", photo.value())
            producer.flush()
            done.put(photo)
            waiting.task_done()

    def collect() -> None:
        while not done.empty():
            photo = done.get()
            if not has_bugs():
                commit_after(photo, consumer)

    def finish(*_: object) -> None:
        waiting.join()
        collect()

    Thread(target=work, daemon=True).start()
    consumer.subscribe(["photos"], on_revoke=finish)
    while True:
        collect()
        photo = consumer.poll(0.1)
        if photo is not None and not photo.error():
            waiting.put(photo)


if __name__ == "__main__":
    run(sys.argv[1])
