package io.brooklet.broker.settings;

import static io.brooklet.broker.settings.ValueType.FLAG;
import static io.brooklet.broker.settings.ValueType.LIST;
import static io.brooklet.broker.settings.ValueType.TEXT;
import static io.brooklet.broker.settings.ValueType.intBetween;
import static io.brooklet.broker.settings.ValueType.intFrom;
import static io.brooklet.broker.settings.ValueType.longFrom;
import static io.brooklet.broker.settings.ValueType.oneOf;
import static io.brooklet.broker.settings.ValueType.someOf;

import io.brooklet.coordinator.metadata.MetadataStateMachine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The broker's own settings. Those that give topics their defaults are listed in {@link TopicSetting}. */
@SuppressWarnings("ImmutableEnumChecker") // Settings are immutable, though not annotated so.
public enum BrokerSetting {
    NODE_ID("node.id", intFrom(0), 1, "This broker's id."),
    BROKER_ID("broker.id", intFrom(-1), 1, "The older name of node.id, where -1 means that it is not set."),
    PROCESS_ROLES(
            "process.roles",
            someOf("broker", "controller"),
            "broker,controller",
            "What the node is. In a cluster, one that is only a broker joins without a vote on the metadata."),
    CLUSTER_ID(
            "brooklet.cluster.id",
            new ValueType.Checked(
                    ValueType.Kind.STRING,
                    text -> text.matches("[\\w=+/.-]{1,200}"),
                    "letters, digits and _ = + / . -"),
            null,
            "The cluster id that a new data directory gets, in place of a random one."),
    PROTOCOL_VERSION(Setting.of(
                    "inter.broker.protocol.version",
                    TEXT,
                    "4.4",
                    "The Kafka release, from which tools such as Kafbat UI infer what a broker can do.")
            .withoutEffect("brooklet.kafka.version chooses the release")),
    BROKER_RACK("broker.rack", TEXT, null, "The rack that Metadata reports."),
    BROKERS("brooklet.brokers", intBetween(1, 32), 1, "How many brokers this one process appears as, for tests."),
    BROKERS_RACKS("brooklet.brokers.racks", LIST, null, "The rack of each of those brokers."),
    BROKERS_LISTENERS(
            "brooklet.brokers.listeners",
            LIST,
            null,
            "The listeners of the second broker, then of the third, and so on."),
    BROKERS_ADVERTISED_LISTENERS(
            "brooklet.brokers.advertised.listeners", LIST, null, "The addresses that those advertise."),
    LISTENERS("listeners", LIST, "PLAINTEXT://localhost:9092", "The addresses to listen on, as NAME://host:port."),
    ADVERTISED_LISTENERS("advertised.listeners", LIST, null, "The addresses that clients are told to use."),
    LISTENER_SECURITY_PROTOCOL_MAP(
            "listener.security.protocol.map",
            TEXT,
            "SASL_SSL:SASL_SSL,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_PLAINTEXT:SASL_PLAINTEXT",
            "The protocol of each listener, as NAME:PROTOCOL."),
    CONTROLLER_LISTENER_NAMES(
            "controller.listener.names",
            LIST,
            "",
            "The listener on which the nodes of a cluster call each other. A single node does not open it."),
    VOTERS(
            "controller.quorum.voters",
            LIST,
            "",
            "The nodes of a cluster, as id@host:port. With fewer than two, the broker is alone."),
    ELECTION_TIMEOUT_MS(
            "controller.quorum.election.timeout.ms",
            intBetween(100, 60_000),
            1_000,
            "How long a node of a cluster waits, at most, to hear from a leader before it starts an election."),
    LOG_DIR("log.dir", LIST, "brooklet-data", "The data directory, unless log.dirs is set."),
    LOG_DIRS("log.dirs", LIST, null, "The data directories. A new partition goes to the one that has the fewest."),
    EPHEMERAL(
            "brooklet.ephemeral", FLAG, false, "Whether to keep the data in a temporary directory that goes at exit."),
    SEED(
            "brooklet.seed",
            TEXT,
            null,
            "A directory of topics, records and more, to load at the start and at each reset."),
    SEED_SHIFT_TIMES(
            "brooklet.seed.shift.times", FLAG, false, "Whether to move the seed's times so that the newest is now."),
    STRICT(
            "brooklet.strict",
            FLAG,
            false,
            "Whether to answer as Kafka does where Brooklet is more lenient or quicker."),
    KAFKA_VERSION(
            "brooklet.kafka.version",
            new ValueType.Checked(
                    ValueType.Kind.STRING,
                    text -> text.matches("(2\\.8|3\\.\\d|4\\.[0-4])(\\.\\d+)?"),
                    "a Kafka release from 2.8 to 4.4, such as 3.9"),
            null,
            "The Kafka release whose APIs, versions and features the broker offers."),
    TEST_CONTROLS(
            "brooklet.test.controls", FLAG, false, "Whether HTTP routes let a test control time, faults and state."),
    CHAOS_SEED("brooklet.chaos.seed", longFrom(0), null, "Turns chaos on, with the faults that this number chooses."),
    CHAOS_KINDS(
            "brooklet.chaos.kinds",
            ValueType.someOf(
                    ("lost-reply closed-connection retriable-error slow-reply leader-move coordinator-move rebalance"
                                    + " throttle small-fetch aborted-transaction offset-gap consumer-kill")
                            .split(" ")),
            null,
            "The kinds of fault that chaos has, if not all."),
    CHAOS_INTENSITY(
            "brooklet.chaos.intensity",
            ValueType.oneOf("light", "normal", "heavy"),
            "normal",
            "How often chaos has a fault."),
    HTTP_PORT(
            "brooklet.http.port",
            ValueType.portOr("off"),
            "9192",
            "The port of the console, the metrics and the routes."),
    HTTP_HOST(
            "brooklet.http.host",
            ValueType.TEXT,
            "127.0.0.1",
            "The address of that port. A non-loopback address needs a token."),
    HTTP_TOKEN(
            "brooklet.http.token",
            ValueType.SECRET,
            null,
            "What callers of that port must show, instead of a generated token."),
    REGISTRY_PORT(
            "brooklet.registry.port",
            ValueType.portOr("off", "auto"),
            "off",
            "A port for the schema registry alone. auto is 8081, or a free port if that is in use."),
    NUM_NETWORK_THREADS(
            "num.network.threads",
            intBetween(1, 1_024),
            Math.min(4, Runtime.getRuntime().availableProcessors() / 2 + 1),
            "How many threads serve connections. They also decompress what is produced, to check it."),
    NUM_RECOVERY_THREADS(
            "num.recovery.threads.per.data.dir",
            intBetween(1, 1_024),
            2,
            "How many threads open the logs at a start, for each data directory."),
    SOCKET_REQUEST_MAX_BYTES("socket.request.max.bytes", intFrom(1), 104_857_600, "The largest request."),
    QUEUED_MAX_REQUEST_BYTES(
            "queued.max.request.bytes",
            longFrom(Long.MIN_VALUE),
            -1,
            "The most bytes of requests that all connections may hold, or -1 for a quarter of the heap."),
    MAX_CONNECTIONS("max.connections", intFrom(0), 10_000, "The most open connections."),
    MAX_CONNECTIONS_PER_IP("max.connections.per.ip", intFrom(1), Integer.MAX_VALUE, "The most from one address."),
    CONNECTIONS_MAX_IDLE_MS(
            "connections.max.idle.ms",
            longFrom(Long.MIN_VALUE),
            600_000,
            "How long a connection may send nothing, or -1 for ever."),
    AUTHORIZER(
            "authorizer.class.name",
            oneOf(
                    "",
                    "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                    "kafka.security.authorizer.AclAuthorizer",
                    "kafka.security.auth.SimpleAclAuthorizer"),
            "",
            "Naming one of Kafka's authorizers turns ACLs on."),
    SUPER_USERS("super.users", TEXT, "", "Those who may do everything, as User:name;User:name."),
    ALLOW_IF_NO_ACL(
            "allow.everyone.if.no.acl.found", FLAG, false, "Whether a resource that no ACL covers is open to all."),
    QUOTA_WINDOW_NUM(
            "quota.window.num", intFrom(1), 11, "A client may run ahead of its quota by one window fewer than this."),
    QUOTA_WINDOW_SIZE_SECONDS("quota.window.size.seconds", intFrom(1), 1, "The length of such a window."),
    CONTROLLER_QUOTA_WINDOW_NUM(
            "controller.quota.window.num",
            intFrom(1),
            11,
            "A client may run ahead of its controller_mutation_rate by this many windows."),
    CONTROLLER_QUOTA_WINDOW_SIZE_SECONDS(
            "controller.quota.window.size.seconds", intFrom(1), 1, "The length of such a window."),
    FETCH_MAX_BYTES("fetch.max.bytes", intFrom(1_024), 57_671_680, "The most record bytes in a Fetch reply."),
    FETCH_SESSION_CACHE_SLOTS(
            "max.incremental.fetch.session.cache.slots",
            intFrom(0),
            1_000,
            "The most fetch sessions. Consumers beyond it send full requests."),
    MAX_REQUEST_PARTITION_SIZE_LIMIT(
            "max.request.partition.size.limit",
            intFrom(1),
            2_000,
            "The most partitions in a page of DescribeTopicPartitions."),
    AUTO_CREATE_TOPICS_ENABLE("auto.create.topics.enable", FLAG, true, "Whether asking for a topic creates it."),
    AUTO_CREATE_READY(
            "brooklet.auto.create.ready",
            FLAG,
            true,
            "Whether the reply that auto-creates a topic describes it. Kafka answers with an error, and the client asks again."),
    DELETE_TOPIC_ENABLE("delete.topic.enable", FLAG, true, "Whether topics can be deleted."),
    NUM_PARTITIONS(
            "num.partitions",
            intBetween(1, MetadataStateMachine.MAX_NEW_PARTITIONS),
            1,
            "The default number of partitions."),
    DEFAULT_REPLICATION_FACTOR("default.replication.factor", intFrom(1), 1, "The default replication factor."),
    CAP_REPLICATION_FACTOR(
            "brooklet.cap.replication.factor",
            FLAG,
            true,
            "Whether a replication factor above the number of nodes is lowered. Kafka refuses it."),
    CHECKPOINT_INTERVAL_MS(
            "log.flush.offset.checkpoint.interval.ms",
            intFrom(1),
            60_000,
            "How long after a write a partition is synced and its recovery point moved."),
    INITIAL_TASK_DELAY_MS(
            "log.initial.task.delay.ms", longFrom(0), 30_000, "The longest wait for the first check of retention."),
    RETENTION_CHECK_INTERVAL_MS(
            "log.retention.check.interval.ms", longFrom(1), 300_000, "How often retention is checked."),
    CLEANER_ENABLE("log.cleaner.enable", FLAG, true, "Whether logs are compacted at all."),
    CLEANER_THREADS("log.cleaner.threads", intBetween(0, 1_024), 1, "How many logs can be compacted at once."),
    CLEANER_BACKOFF_MS("log.cleaner.backoff.ms", longFrom(0), 15_000, "How often the cleaner looks for work."),
    CLEANER_DEDUPE_BUFFER_SIZE(
            "log.cleaner.dedupe.buffer.size",
            longFrom(1_024),
            134_217_728,
            "The most memory for the cleaner's keys. It never takes more than half the heap."),
    CLEANER_IO_MAX_BYTES_PER_SECOND(
            "log.cleaner.io.max.bytes.per.second",
            new ValueType.Fraction(0, Double.MAX_VALUE),
            Double.MAX_VALUE,
            "How fast the cleaner may read and write."),
    REMOTE_ENABLE(
            "remote.log.storage.system.enable", FLAG, false, "Whether topics may move old segments to a remote tier."),
    REMOTE_URL("brooklet.remote.url", TEXT, null, "The remote tier, as s3://bucket/prefix or file:///folder."),
    REMOTE_TASK_INTERVAL_MS(
            "remote.log.manager.task.interval.ms",
            longFrom(1),
            30_000,
            "How often the broker looks for segments to upload or delete there."),
    REMOTE_RETRY_BACKOFF_MS(
            "remote.log.manager.task.retry.backoff.ms", longFrom(1), 500, "The first pause after that has failed."),
    REMOTE_RETRY_BACKOFF_MAX_MS(
            "remote.log.manager.task.retry.backoff.max.ms", longFrom(1), 30_000, "The longest such pause."),
    REMOTE_CACHE_BYTES(
            "brooklet.remote.cache.bytes",
            longFrom(4 << 20),
            64 << 20,
            "The most heap for records read from the remote tier."),
    S3_ENDPOINT("brooklet.remote.s3.endpoint", TEXT, null, "The address of an S3 server that is not Amazon's."),
    S3_REGION(
            "brooklet.remote.s3.region",
            new ValueType.Checked(ValueType.Kind.STRING, text -> text.matches("[\\w-]+"), "a name such as eu-west-1"),
            null,
            "The bucket's region."),
    S3_PATH_STYLE(
            "brooklet.remote.s3.path.style",
            FLAG,
            false,
            "Whether the bucket's name goes in the path, and not in the host name."),
    PRODUCER_ID_EXPIRATION_MS(
            "producer.id.expiration.ms", intFrom(1), 86_400_000, "How long a partition remembers an idle producer."),
    PRODUCER_ID_EXPIRATION_CHECK_INTERVAL_MS(
            "producer.id.expiration.check.interval.ms",
            intFrom(1),
            600_000,
            "How often idle producers are looked for."),
    OFFSETS_RETENTION_MINUTES(
            "offsets.retention.minutes",
            intFrom(1),
            10_080,
            "How long the offsets of a group without members are kept."),
    OFFSETS_RETENTION_CHECK_INTERVAL_MS(
            "offsets.retention.check.interval.ms", longFrom(1), 600_000, "How often expired offsets are looked for."),
    GROUP_INITIAL_REBALANCE_DELAY_MS(
            "group.initial.rebalance.delay.ms", intFrom(0), 0, "How long an empty group waits for more members."),
    GROUP_MIN_SESSION_TIMEOUT_MS("group.min.session.timeout.ms", intFrom(0), 6_000, "The shortest session allowed."),
    GROUP_MAX_SESSION_TIMEOUT_MS("group.max.session.timeout.ms", intFrom(0), 1_800_000, "The longest session allowed."),
    GROUP_MAX_SIZE("group.max.size", intFrom(1), 2_000, "The most members in a group."),
    DROP_DISCONNECTED_MEMBERS(
            "brooklet.drop.disconnected.members",
            FLAG,
            false,
            "Whether a group's member is dropped as soon as its connections close. Kafka waits out its session."),
    CONSUMER_MAX_SIZE("group.consumer.max.size", intFrom(1), 2_000, "The most members in a consumer group."),
    CONSUMER_ASSIGNORS(
            "group.consumer.assignors",
            new ValueType.Checked(
                    ValueType.Kind.LIST,
                    list -> !list.isEmpty() && List.of("uniform", "range").containsAll(ValueType.everyItem(list)),
                    "uniform, range or both"),
            "uniform,range",
            "The assignors that consumers may name, the default first."),
    CONSUMER_MIGRATION_POLICY(
            "group.consumer.migration.policy",
            new ValueType.Word(List.of("bidirectional", "upgrade", "downgrade", "disabled")),
            "bidirectional",
            "Which ways a group with members can change protocol."),
    STREAMS_MAX_SIZE("group.streams.max.size", intFrom(1), 2_000, "The most members in a Streams group."),
    SHARE_MAX_SIZE("group.share.max.size", intBetween(1, 1_000), 200, "The most members in a share group."),
    SHARE_MAX_SESSIONS(
            "group.share.max.share.sessions", intFrom(1), 2_000, "The most share consumers that can fetch at once."),
    SHARE_STATE_NUM_PARTITIONS(
            "share.coordinator.state.topic.num.partitions",
            intBetween(1, MetadataStateMachine.MAX_NEW_PARTITIONS),
            1,
            "The partitions of __share_group_state, fixed at the first start."),
    SHARE_STATE_SEGMENT_BYTES(
            "share.coordinator.state.topic.segment.bytes",
            intFrom(1 << 20),
            8 << 20,
            "The segment size of __share_group_state, fixed at the first start."),
    DEAD_LETTER_PREFIX(
            "errors.deadletterqueue.topic.name.prefix",
            TEXT,
            "dlq.",
            "What a dead-letter topic's name must begin with."),
    DEAD_LETTER_AUTO_CREATE(
            "errors.deadletterqueue.auto.create.topics.enable",
            FLAG,
            false,
            "Whether a dead-letter topic is created when it is first needed."),
    OFFSET_METADATA_MAX_BYTES("offset.metadata.max.bytes", intFrom(0), 4_096, "The longest metadata in a commit."),
    OFFSETS_TOPIC_NUM_PARTITIONS(
            "offsets.topic.num.partitions",
            intBetween(1, MetadataStateMachine.MAX_NEW_PARTITIONS),
            1,
            "The partitions of __consumer_offsets, fixed at the first start."),
    OFFSETS_TOPIC_SEGMENT_BYTES(
            "offsets.topic.segment.bytes",
            intFrom(1 << 20),
            8 << 20,
            "The segment size of __consumer_offsets, fixed at the first start."),
    TRANSACTION_MAX_TIMEOUT_MS(
            "transaction.max.timeout.ms",
            intFrom(1),
            900_000,
            "The longest timeout that a transactional producer may ask for."),
    TRANSACTIONAL_ID_EXPIRATION_MS(
            "transactional.id.expiration.ms",
            intFrom(1),
            604_800_000,
            "How long an idle transactional id is remembered."),
    TRANSACTIONAL_ID_CLEANUP_INTERVAL_MS(
            "transaction.remove.expired.transaction.cleanup.interval.ms",
            intFrom(1),
            3_600_000,
            "How often idle transactional ids are looked for."),
    TRANSACTION_PARTITION_VERIFICATION_ENABLE(
            "transaction.partition.verification.enable",
            FLAG,
            true,
            "Whether a write to a partition that was not added to its transaction is refused."),
    TRANSACTION_STATE_LOG_NUM_PARTITIONS(
            "transaction.state.log.num.partitions",
            intBetween(1, MetadataStateMachine.MAX_NEW_PARTITIONS),
            1,
            "The partitions of __transaction_state, fixed at the first start."),
    TRANSACTION_STATE_LOG_SEGMENT_BYTES(
            "transaction.state.log.segment.bytes",
            intFrom(1 << 20),
            8 << 20,
            "The segment size of __transaction_state, fixed at the first start.");

    private final Setting setting;

    BrokerSetting(String name, ValueType type, @Nullable Object defaultValue, String purpose) {
        this(Setting.of(name, type, defaultValue, purpose));
    }

    BrokerSetting(Setting setting) {
        this.setting = setting;
    }

    public Setting setting() {
        return setting;
    }

    /** The setting's name. */
    public String key() {
        return setting.name();
    }
}
