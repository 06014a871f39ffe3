package io.brooklet.server.control;

import io.brooklet.server.anatomy.Subjects;
import io.brooklet.server.api.Interceptor;
import io.brooklet.server.fault.Faults;
import io.brooklet.server.journal.Journal;
import io.brooklet.server.node.Surroundings;
import io.brooklet.server.partition.Partitions;
import io.brooklet.storage.disk.FillableDisk;
import io.brooklet.time.AgeingClock;

/** What a broker must be built with for a test to control it. It outlives the broker's crashes. */
public final class Rig {
    final Surroundings real;
    final AgeingClock clock;
    final FillableDisk disk;
    final Faults faults = new Faults();
    final FormerMembers formerMembers = new FormerMembers();
    final BrokenTransactions brokenTransactions = new BrokenTransactions();
    final Journal journal;

    public Rig(Surroundings real) {
        this.real = real;
        clock = new AgeingClock(real.clock());
        disk = new FillableDisk(real.disk());
        journal = new Journal(clock);
    }

    public Surroundings surroundings() {
        return new Surroundings(disk, clock, real.random());
    }

    /** The journal comes before the faults, so that it sees what the clients see. */
    public Interceptor interceptor(Partitions partitions) {
        var subjects = new Subjects(partitions);
        Interceptor watching = (request, body, handler) -> journal.intercept(subjects, request, body, handler);
        Interceptor failing = (request, body, handler) -> faults.intercept(subjects, request, body, handler);
        return formerMembers
                .around(watching)
                .around(failing)
                .around(brokenTransactions)
                .around(new StaleCommits(partitions));
    }
}
