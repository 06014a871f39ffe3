package io.brooklet.cli.client;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Receives the records that a consumer command reads. Any method may stop the consumer by throwing. */
public interface RecordSink {
    void accept(ConsumerRecord<byte[], byte[]> record);

    /** Called after every poll, with or without records. Once it returns, those accepted so far may be committed. */
    void flush();

    /** Prints a notice for the user. Reading continues. */
    void notice(String sentence);
}
