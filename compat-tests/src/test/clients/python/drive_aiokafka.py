"""Drives aiokafka."""

import asyncio
import functools
from collections.abc import Awaitable, Callable
from typing import Any

import aiokafka
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.abc import AbstractTokenProvider
from aiokafka.admin import AIOKafkaAdminClient, NewPartitions, NewTopic, RecordsToDelete
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from pure_python import CONSUMING, settings_of
from script import Step, Verb, follow, headers_of, show, transactions_of

TIMEOUT_S = 30


class GivenToken(AbstractTokenProvider):
    def __init__(self, given: str) -> None:
        self.given = given

    async def token(self) -> str:
        return self.given


def settings(step: Step) -> dict[str, Any]:
    return settings_of(step) | ({"sasl_oauth_token_provider": GivenToken(step["token"])} if "token" in step else {})


async def read(consumer: AIOKafkaConsumer, step: Step) -> list[str]:
    records = [await consumer.getone() for _ in range(int(step["count"]))]
    return [show(r.partition, r.offset, r.key, r.value, r.headers) for r in records]


async def version(_: Step) -> list[str]:
    return [aiokafka.__version__]


async def produce(step: Step) -> None:
    async with AIOKafkaProducer(**settings(step)) as producer:
        for value in step["values"].split(","):
            await producer.send_and_wait(step["topic"], value.encode(), step["key"].encode(), headers=headers_of(step))


async def transact(step: Step) -> None:
    async with AIOKafkaProducer(**settings(step)) as producer:
        for value, offset, commits in transactions_of(step):
            await producer.begin_transaction()
            await producer.send_and_wait(step["topic"], value, step["key"].encode())
            await producer.send_offsets_to_transaction({TopicPartition(step["source"], 0): offset}, step["group"])
            await (producer.commit_transaction if commits else producer.abort_transaction)()


async def consume(step: Step) -> list[str]:
    async with AIOKafkaConsumer(step["topic"], **settings(step), **CONSUMING) as consumer:
        return await read(consumer, step)


async def join(step: Step) -> list[str]:
    async with AIOKafkaConsumer(step["topic"], group_id=step["group"], **settings(step), **CONSUMING) as consumer:
        records = await read(consumer, step)
        await consumer.commit()
        return records


async def lookup(step: Step) -> list[int]:
    async with AIOKafkaConsumer(**settings(step)) as consumer:
        found = await consumer.offsets_for_times({TopicPartition(step["topic"], 0): int(step["time"])})
        return [position.offset for position in found.values()]


async def call(step: Step, method: str, *arguments: object) -> Any:
    client = AIOKafkaAdminClient(**settings(step))
    try:
        await client.start()
        return await getattr(client, method)(*arguments)
    finally:
        await client.close()


async def create(step: Step) -> None:
    topic = NewTopic(step["topic"], int(step["partitions"]), 1, topic_configs={step["name"]: step["value"]})
    await call(step, "create_topics", [topic])


async def describe(step: Step) -> list[int]:
    return [len(topic["partitions"]) for topic in await call(step, "describe_topics", [step["topic"]])]


async def grow(step: Step) -> None:
    await call(step, "create_partitions", {step["topic"]: NewPartitions(int(step["partitions"]))})


async def remove(step: Step) -> None:
    await call(step, "delete_topics", [step["topic"]])


async def setting(step: Step) -> list[str]:
    (reply,) = await call(step, "describe_configs", [ConfigResource(ConfigResourceType.TOPIC, step["topic"])])
    entries = reply.to_object()["resources"][0]["config_entries"]
    return [entry["config_value"] for entry in entries if entry["config_names"] == step["name"]]


async def configure(step: Step) -> None:
    resource = ConfigResource(ConfigResourceType.TOPIC, step["topic"], {step["name"]: step["value"]})
    await call(step, "alter_configs", [resource])


async def truncate(step: Step) -> None:
    await call(step, "delete_records", {TopicPartition(step["topic"], 0): RecordsToDelete(int(step["offset"]))})


async def groups(step: Step) -> list[str]:
    return [group[0] for group in await call(step, "list_consumer_groups")]


def blocking(verb: Callable[[Step], Awaitable[Any]]) -> Verb:
    return functools.wraps(verb)(lambda step: asyncio.run(asyncio.wait_for(verb(step), TIMEOUT_S)))


follow(
    *map(blocking, (version, produce, transact, consume, join, lookup)),
    *map(blocking, (create, describe, grow, remove, setting, configure, truncate, groups)),
)
