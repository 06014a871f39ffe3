"""What all the applications do alike."""

import os

from confluent_kafka import Consumer, KafkaError, KafkaException, Message, Producer


def has_bugs() -> bool:
    """Chooses between each application with its bug and its mended twin."""
    return os.environ.get("BUGS") == "true"


def client_settings(servers: str, client_id: str) -> dict[str, str | int]:
    # At its default level, librdkafka logs each connection that chaos closes.
    return {"bootstrap.servers": servers, "client.id": client_id, "log_level": 2}


def new_producer(servers: str, client_id: str) -> Producer:
    return Producer({**client_settings(servers, client_id), "enable.idempotence": True})


def new_consumer(servers: str, group: str, *, auto_commit: bool) -> Consumer:
    return Consumer(
        {
            **client_settings(servers, group),
            "group.id": group,
            "auto.offset.reset": "earliest",
            "enable.auto.commit": auto_commit,
            # These tests end before the default intervals of 3 s and 5 s.
            "heartbeat.interval.ms": 100,
            "auto.commit.interval.ms": 50,
        }
    )


def commit_after(record: Message, consumer: Consumer) -> None:
    """Commits unless a rebalance came first, in which case the record will come again."""
    try:
        consumer.commit(record, asynchronous=False)
    except KafkaException as error:
        if error.args[0].code() not in (KafkaError.REBALANCE_IN_PROGRESS, KafkaError.ILLEGAL_GENERATION):
            raise
