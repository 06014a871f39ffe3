"""Sends a record with each codec, reads the topic, commits, and prints what it saw.

The arguments are the folder that holds kafka-python, the release of Kafka whose versions to speak, the broker's
address, the topic, and how many records to read.
"""

import sys

library, release, address, topic, count = sys.argv[1:]
sys.path.insert(0, library)

from kafka import KafkaConsumer, KafkaProducer, TopicPartition

api_version = tuple(int(part) for part in release.split("."))
common = {"bootstrap_servers": address, "api_version": api_version}

for codec in ("none", "gzip"):
    producer = KafkaProducer(compression_type=None if codec == "none" else codec, **common)
    # A record that compression does not shrink is sent without it, so a long key comes along.
    producer.send(topic, key=b"k" * 1000, value=codec.encode()).get(timeout=30)
    producer.close()

consumer = KafkaConsumer(
    group_id=topic,
    auto_offset_reset="earliest",
    enable_auto_commit=False,
    fetch_max_wait_ms=50,
    consumer_timeout_ms=30_000,
    **common,
)
partition = TopicPartition(topic, 0)
if api_version >= (0, 9):
    consumer.subscribe([topic])
else:
    consumer.assign([partition])
for _ in range(int(count)):
    record = next(consumer)
    print(record.offset, record.value.decode())
consumer.commit()
print("committed", consumer.committed(partition))
consumer.close()
