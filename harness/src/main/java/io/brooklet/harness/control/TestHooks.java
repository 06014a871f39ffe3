package io.brooklet.harness.control;

import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.harness.fault.FaultInjector;
import io.brooklet.harness.journal.RequestJournal;

/** The clock, disk and interceptors that a broker needs for a test to control it. They outlive the broker's crashes. */
public final class TestHooks implements AdminOperations.Listener {
    final BrokerEnvironment real;
    final AgeingClock clock;
    final FillableDisk disk;
    final FaultInjector faults = new FaultInjector();
    final FormerMemberInterceptor formerMembers = new FormerMemberInterceptor();
    final RewoundTransactionInterceptor rewoundTransactions = new RewoundTransactionInterceptor();
    final RequestJournal journal;

    private final boolean isCluster;

    public TestHooks(BrokerEnvironment real, boolean isCluster) {
        this.real = real;
        this.isCluster = isCluster;
        clock = new AgeingClock(real.clock());
        disk = new FillableDisk(real.disk());
        journal = new RequestJournal(clock);
    }

    public BrokerEnvironment environment() {
        return new BrokerEnvironment(disk, clock, real.random());
    }

    /** The journal comes before the faults, so that it sees what the clients see. A cluster is never rewound. */
    public RequestInterceptor interceptor(Coordinators coordinators) {
        Partitions partitions = coordinators.partitions();
        RequestInterceptor journalAndFaults = journal.interceptor(partitions).andThen(faults.interceptor(partitions));
        return isCluster
                ? journalAndFaults
                : formerMembers
                        .andThen(journalAndFaults)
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
