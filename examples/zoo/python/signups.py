"""Announces sign-ups. The bug: with acks=0, the producer never learns that a record was not stored."""

from confluent_kafka import Producer
from zoo import client_settings, has_bugs


class Signups:
    def __init__(self, servers: str) -> None:
        delivery = {"acks": 0} if has_bugs() else {"acks": "all", "enable.idempotence": True}
        self._producer = Producer({**client_settings(servers, "signups"), **delivery})

    def announce(self, user: str) -> None:
        self._producer.produce("signups", user)
        self._producer.flush()
