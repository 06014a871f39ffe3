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


def new_consumer(servers: str, group: str, settings: dict[str, bool]) -> Consumer:
    return Consumer(
        {
            **client_settings(servers, group),
            "group.id": group,
            "auto.offset.reset": "earliest",
            # These tests end before the default intervals of 3 s and 5 s.
            "heartbeat.interval.ms": 100,
            "auto.commit.interval.ms": 50,
            **settings,
        }
    )


def mark_done(consumer: Consumer, record: Message) -> None:
    """Lets the next automatic commit include this record, unless a rebalance has taken its partition away."""
    try:
        consumer.store_offsets(record)
    except KafkaException as error:
        if error.args[0].code() != KafkaError._STATE:
            raise
