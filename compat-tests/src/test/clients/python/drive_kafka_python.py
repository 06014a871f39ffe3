"""Drives kafka-python."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import kafka
from kafka import (
    KafkaAdminClient,
    KafkaConsumer,
    KafkaProducer,
    OffsetAndMetadata,
    TopicPartition,
    admin,
)
from kafka.net.sasl.oauth import AbstractTokenProvider
from pure_python import CONSUMING, settings_of
from script import Step, follow, headers_of, show, transactions_of

TIMEOUT_S = 30


class GivenToken(AbstractTokenProvider):
    def __init__(self, given: str) -> None:
        self.given = given

    def token(self) -> str:
        return self.given


def new(kind: type, step: Step, **settings: object) -> closing[Any]:
    if "token" in step:
        settings["sasl_oauth_token_provider"] = GivenToken(step["token"])
    return closing(kind(**settings_of(step), **settings))


def read(consumer: KafkaConsumer, step: Step) -> list[str]:
    return [show(r.partition, r.offset, r.key, r.value, r.headers) for r in islice(consumer, int(step["count"]))]


def version(_: Step) -> list[str]:
    return [kafka.__version__]


def produce(step: Step) -> None:
    with new(KafkaProducer, step) as producer:
        for value in step["values"].split(","):
            producer.send(step["topic"], value.encode(), step["key"].encode(), headers_of(step)).get(TIMEOUT_S)


def transact(step: Step) -> None:
    with new(KafkaProducer, step) as producer:
        producer.init_transactions()
        for value, offset, commits in transactions_of(step):
            producer.begin_transaction()
            producer.send(step["topic"], value, step["key"].encode()).get(TIMEOUT_S)
            offsets = {TopicPartition(step["source"], 0): OffsetAndMetadata(offset)}
            producer.send_offsets_to_transaction(offsets, step["group"])
            (producer.commit_transaction if commits else producer.abort_transaction)()


def consume(step: Step) -> Iterator[str]:
    with new(KafkaConsumer, step, consumer_timeout_ms=TIMEOUT_S * 1000, **CONSUMING) as consumer:
        consumer.assign([TopicPartition(step["topic"], 0)])
        yield from read(consumer, step)


def join(step: Step) -> Iterator[str]:
    with new(
        KafkaConsumer, step, group_id=step["group"], consumer_timeout_ms=TIMEOUT_S * 1000, **CONSUMING
    ) as consumer:
        consumer.subscribe([step["topic"]])
        yield from read(consumer, step)
        consumer.commit()


def lookup(step: Step) -> list[int]:
    with new(KafkaConsumer, step) as consumer:
        found = consumer.offsets_for_times({TopicPartition(step["topic"], 0): int(step["time"])})
        return [position.offset for position in found.values()]


def call(step: Step, method: str, *arguments: object) -> Any:
    with new(KafkaAdminClient, step) as client:
        return getattr(client, method)(*arguments)


def create(step: Step) -> None:
    topic = {"num_partitions": int(step["partitions"]), "configs": {step["name"]: step["value"]}}
    call(step, "create_topics", {step["topic"]: topic})


def describe(step: Step) -> list[int]:
    return [len(topic["partitions"]) for topic in call(step, "describe_topics", [step["topic"]])]


def grow(step: Step) -> None:
    call(step, "create_partitions", {step["topic"]: int(step["partitions"])})


def remove(step: Step) -> None:
    call(step, "delete_topics", [step["topic"]])


def setting(step: Step) -> list[str]:
    described = call(step, "describe_configs", [admin.ConfigResource("topic", step["topic"])])
    return [described["topic"][step["topic"]][step["name"]]["value"]]


def configure(step: Step) -> None:
    call(step, "alter_configs", [admin.ConfigResource("topic", step["topic"], {step["name"]: step["value"]})])


def truncate(step: Step) -> None:
    call(step, "delete_records", {TopicPartition(step["topic"], 0): int(step["offset"])})


def groups(step: Step) -> list[str]:
    return [group["group_id"] for group in call(step, "list_groups")]


def topic_of(step: Step) -> admin.ResourcePattern:
    return admin.ResourcePattern(admin.ResourceType.TOPIC, step["topic"])


def allow(step: Step) -> None:
    acl = admin.ACL(step["principal"], "*", admin.ACLOperation.READ, admin.ACLPermissionType.ALLOW, topic_of(step))
    call(step, "create_acls", [acl])


def acls(step: Step) -> list[str]:
    wanted = admin.ACLFilter(None, None, admin.ACLOperation.ANY, admin.ACLPermissionType.ANY, topic_of(step))
    return [acl.principal for acl in call(step, "describe_acls", wanted)[0]]


follow(
    *(version, produce, transact, consume, join, lookup),
    *(create, describe, grow, remove, setting, configure, truncate, groups, allow, acls),
)
