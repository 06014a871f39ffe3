import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Copies one topic to another, exactly once, on a mini-cluster, and fails twice on the way. The arguments are the broker's
 * address, the input topic, the output topic, the sink's way of naming transactions, and the two values to fail after.
 * The source's group is named after the input, and the transactions after the output.
 */
public class FlinkCopy {
    private static final int PARALLELISM = 2;

    public static void main(String[] args) throws Exception {
        var source = KafkaSource.<String>builder()
                .setBootstrapServers(args[0])
                .setTopics(args[1])
                .setGroupId(args[1])
                // Not the group's offsets: only a checkpoint can keep the job from reading everything again.
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setValueOnlyDeserializer(new SimpleStringSchema())
                .build();
        var sink = KafkaSink.<String>builder()
                .setBootstrapServers(args[0])
                .setRecordSerializer(KafkaRecordSerializationSchema.<String>builder()
                        .setTopic(args[2])
                        .setValueSerializationSchema(new SimpleStringSchema())
                        .build())
                .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                .setTransactionalIdPrefix(args[2])
                .setTransactionNamingStrategy(TransactionNamingStrategy.valueOf(args[3]))
                // Flink's default of an hour is above the brokers' default limit, which this is.
                .setProperty(
                        "transaction.timeout.ms",
                        Long.toString(Duration.ofMinutes(15).toMillis()))
                .build();

        var environment = StreamExecutionEnvironment.createLocalEnvironment(PARALLELISM, settings());
        environment
                .fromSource(source, WatermarkStrategy.noWatermarks(), "input")
                .map(new FailInCheckpoint(args[4]))
                .transform("FailBeforeCommit", Types.STRING, new FailBeforeCommit(args[5]))
                .sinkTo(sink);
        environment.execute("copy");
    }

    private static Configuration settings() {
        var settings = new Configuration();
        for (String key : new String[] {
            "jobmanager.bind-host",
            "jobmanager.rpc.address",
            "taskmanager.bind-host",
            "taskmanager.host",
            "rest.bind-address",
            "rest.address"
        }) {
            settings.setString(key, "127.0.0.1");
        }
        settings.setString("rest.bind-port", "0");
        settings.setString("execution.checkpointing.interval", "500 ms");
        settings.setString("execution.checkpointing.min-pause", "500 ms");
        // Every task restarts, and only twice, so a failure that was not planted ends the program.
        settings.setString("jobmanager.execution.failover-strategy", "full");
        settings.setString("restart-strategy.type", "fixed-delay");
        settings.setString("restart-strategy.fixed-delay.attempts", "2");
        return settings;
    }

    /**
     * Passes values on and counts them. On its first attempt it fails the checkpoint that follows the fatal value. The
     * sink has flushed by then, so that value is on the broker, in a transaction that must never commit.
     */
    static final class FailInCheckpoint extends RichMapFunction<String, String> implements CheckpointedFunction {
        private final String fatalValue;
        private transient ListState<Long> savedCount;
        private transient long count;
        private transient boolean doomed;

        FailInCheckpoint(String fatalValue) {
            this.fatalValue = fatalValue;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            savedCount = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("count", Long.class));
            for (long saved : savedCount.get()) {
                count += saved;
            }
            if (context.isRestored()) {
                System.out.println("Restored a count of " + count);
            }
        }

        @Override
        public String map(String value) {
            count++;
            doomed |= value.equals(fatalValue)
                    && getRuntimeContext().getTaskInfo().getAttemptNumber() == 0;
            return value;
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            if (doomed) {
                throw new IllegalStateException("This failure is planted.");
            }
            savedCount.clear();
            savedCount.add(count);
        }
    }

    /**
     * Passes values on. It fails once the checkpoint that follows the fatal value is complete, before its task can tell
     * the sink. That value is not read again, so the restored sink must commit the old producer's transaction.
     */
    static final class FailBeforeCommit extends AbstractStreamOperator<String>
            implements OneInputStreamOperator<String, String> {
        // The tasks share this JVM, so the one that is held up learns of the completion from the other.
        private static final CountDownLatch COMPLETED = new CountDownLatch(1);
        private static volatile long fatalCheckpoint = Long.MAX_VALUE;

        private final String fatalValue;
        private transient boolean doomed;

        FailBeforeCommit(String fatalValue) {
            this.fatalValue = fatalValue;
        }

        @Override
        public void open() {
            if (!getRuntimeContext().getTaskInfo().getTaskName().contains("Committer")) {
                throw new IllegalStateException(
                        "This operator must share a task with the sink, to hold up its commit.");
            }
        }

        @Override
        public void processElement(StreamRecord<String> record) {
            doomed |= record.getValue().equals(fatalValue);
            output.collect(record);
        }

        @Override
        public void prepareSnapshotPreBarrier(long checkpoint) {
            if (doomed) {
                fatalCheckpoint = checkpoint;
                // The task runs this after its snapshot, and ahead of the notice that the checkpoint is complete.
                getContainingTask()
                        .getMailboxExecutorFactory()
                        .createExecutor(0)
                        .execute(FailBeforeCommit::failOnCompletion, "planted failure");
            }
        }

        private static void failOnCompletion() throws InterruptedException {
            boolean completed = COMPLETED.await(1, TimeUnit.MINUTES);
            throw new IllegalStateException(
                    completed ? "This failure is planted." : "The checkpoint did not complete.");
        }

        @Override
        public void notifyCheckpointComplete(long checkpoint) throws Exception {
            super.notifyCheckpointComplete(checkpoint);
            if (checkpoint >= fatalCheckpoint) {
                COMPLETED.countDown();
            }
        }
    }
}
