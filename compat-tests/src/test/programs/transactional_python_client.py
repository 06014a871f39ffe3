"""Commits, aborts and commits a record and an offset, and prints the records that a read_committed consumer finds.

The arguments are the folder that holds kafka-python, the broker's address, and the topic, which also names the group
and the transactional id.
"""

import sys

library, address, topic = sys.argv[1:]
sys.path.insert(0, library)

from kafka import KafkaConsumer, KafkaProducer, OffsetAndMetadata, TopicPartition

partition = TopicPartition(topic, 0)
producer = KafkaProducer(bootstrap_servers=address, transactional_id=topic)
producer.init_transactions()
for value in ("first", "aborted", "last"):
    producer.begin_transaction()
    offset = producer.send(topic, value=value.encode()).get(timeout=30).offset
    producer.send_offsets_to_transaction({partition: OffsetAndMetadata(offset, "", -1)}, topic)
    if value == "aborted":
        producer.abort_transaction()
    else:
        producer.commit_transaction()
producer.close()

consumer = KafkaConsumer(
    bootstrap_servers=address,
    isolation_level="read_committed",
    auto_offset_reset="earliest",
    consumer_timeout_ms=30_000,
)
consumer.assign([partition])
for _ in range(2):
    record = next(consumer)
    print(record.offset, record.value.decode())
consumer.close()
