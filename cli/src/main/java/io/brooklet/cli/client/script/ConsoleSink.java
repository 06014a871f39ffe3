package io.brooklet.cli.client.script;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.RecordSink;
import io.brooklet.cli.text.Output;
import io.brooklet.wire.MalformedException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;

/** Hands the console consumer's records to its formatter, and counts them. */
final class ConsoleSink implements RecordSink {
    private final Output output;
    private final RecordFormatter formatter;
    private final boolean skipsErrors;
    private long count;
    private long lastNanos;

    ConsoleSink(Output output, RecordFormatter formatter, boolean skipsErrors) {
        this.output = output;
        this.formatter = formatter;
        this.skipsErrors = skipsErrors;
    }

    long count() {
        return count;
    }

    void restartClock() {
        lastNanos = System.nanoTime();
    }

    long quietMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastNanos);
    }

    @Override
    public void accept(ConsumerRecord<byte[], byte[]> record) {
        count++;
        try {
            formatter.print(record);
        } catch (KafkaException | IllegalArgumentException | MalformedException e) {
            String what = "Offset " + record.offset() + " of " + record.topic() + "-" + record.partition()
                    + " cannot be deserialized (" + e.getMessage() + ")";
            if (!skipsErrors) {
                throw new ClientFailure(
                        ClientFailure.Kind.FAILED,
                        what + ": choose another deserializer or formatter, or add --skip-message-on-error.");
            }
            notice(what + ", and is skipped.");
        }
        restartClock();
    }

    @Override
    public void flush() {
        output.flush();
    }

    @Override
    public void notice(String sentence) {
        output.notice(sentence);
    }
}
