package io.brooklet.harness.control;

import static java.util.Objects.requireNonNull;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.node.BrokerServer;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.harness.chaos.Chaos;
import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.harness.finding.FindingsRecorder;
import io.brooklet.harness.journal.RequestJournal;
import org.jspecify.annotations.Nullable;

/** The clock, disk and interceptors that a broker needs for a test to control it. They outlive the broker's crashes. */
public final class TestHooks implements AdminOperations.Listener {
    final BrokerEnvironment real;
    final AgeingClock clock;
    final FillableDisk disk;
    final FaultInjector faults = new FaultInjector();
    final FormerMemberInterceptor formerMembers = new FormerMemberInterceptor();
    final RewoundTransactionInterceptor rewoundTransactions = new RewoundTransactionInterceptor();
    final RequestJournal journal;

    final FindingsRecorder findings;
    final Chaos chaos;
    final AssignedGroups assignedGroups = new AssignedGroups();
    private final boolean isCluster;
    private volatile @Nullable AdminOperations operations;

    public TestHooks(BrokerEnvironment real, BrokerSettings settings) {
        this.real = real;
        isCluster = settings.isCluster();
        clock = new AgeingClock(real.clock());
        disk = new FillableDisk(real.disk());
        journal = new RequestJournal(clock);
        findings = new FindingsRecorder(clock);
        chaos = new Chaos(settings, clock, this::simulatedBrokers);
        if (settings.hasChaos()) {
            chaos.start(settings.number(BrokerSetting.CHAOS_SEED), null, null);
        }
    }

    /** The operations' broker is made from these hooks, and so comes later. */
    void attachTo(AdminOperations made) {
        operations = made;
    }

    private @Nullable SimulatedBrokers simulatedBrokers() {
        AdminOperations known = operations;
        BrokerServer node = known == null ? null : known.instance().node();
        return node == null ? null : node.simulatedBrokers();
    }

    public BrokerEnvironment environment() {
        return new BrokerEnvironment(disk, clock, real.random());
    }

    /**
     * The journal comes before the faults, so that it sees what the clients see. A cluster is never rewound, and one node
     * of it sees too little of a client for findings.
     */
    public RequestInterceptor interceptor(Coordinators coordinators) {
        Partitions partitions = coordinators.partitions();
        RequestInterceptor injected = faults.interceptor(partitions);
        RequestInterceptor seeded = chaos.interceptor(
                coordinators,
                request -> assignedGroups.note(
                        request, coordinators, requireNonNull(operations).leaders(), journal));
        return isCluster
                ? journal.interceptor(partitions).andThen(injected)
                : formerMembers
                        .andThen(journal.interceptor(partitions))
                        .andThen(findings.around(injected.andThen(seeded), coordinators))
                        .andThen(rewoundTransactions)
                        .andThen(new StaleCommitInterceptor(partitions));
    }

    @Override
    public void beforeWrite() {
        if (disk.isFull()) {
            throw OperationException.unable("The disk is full: free it first.");
        }
    }

    /** A test may be waiting for what has changed. */
    @Override
    public void afterChange() {
        journal.signal();
    }
}
