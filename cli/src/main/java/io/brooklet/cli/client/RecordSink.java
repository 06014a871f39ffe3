package io.brooklet.cli.client;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Where the records that are read go. Any of its methods may end the reading by throwing. */
public interface RecordSink {
    void accept(ConsumerRecord<byte[], byte[]> record);

    /** Called after every poll, with or without records. Once it returns, those accepted so far may be committed. */
    void flush();

    /** Something that the user should know, though the reading goes on. */
    void remark(String sentence);
}
