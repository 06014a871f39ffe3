package io.brooklet.cli.client.script;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** One of the console consumer's layouts. It throws before it prints anything of a record that it cannot read. */
interface RecordFormatter {
    void print(ConsumerRecord<byte[], byte[]> record);
}
