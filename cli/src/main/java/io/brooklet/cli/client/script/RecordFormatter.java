package io.brooklet.cli.client.script;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A console consumer's {@code --formatter}. If it cannot deserialize a record, it throws before printing. */
interface RecordFormatter {
    void print(ConsumerRecord<byte[], byte[]> record);
}
