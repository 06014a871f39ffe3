package io.brooklet.coordinator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.wire.ErrorCode;
import java.util.Set;
import java.util.TreeSet;

/** A client that keeps to the protocol, and uses what it owns until it is told otherwise or its session must have ended. */
final class SimulatedMember {
    final String id;
    final String instanceId;
    final String process;
    final Set<String> owned = new TreeSet<>();
    int epoch;
    boolean repeatsAll = true;
    long stalledUntilMs;

    private Set<String> told = Set.of();
    private long toldAtMs;
    private long heardAtMs;

    SimulatedMember(String id, String instanceId, String process) {
        this.id = id;
        this.instanceId = instanceId;
        this.process = process;
    }

    void hear(MemberProtocol.Answer answer, long nowMs) {
        repeatsAll = answer.error() != ErrorCode.NONE;
        if (answer.error() == ErrorCode.NONE) {
            epoch = answer.epoch();
            heardAtMs = nowMs;
            toldAtMs = told.containsAll(owned) ? nowMs : toldAtMs;
            told = answer.units() == null ? told : answer.units();
            owned.addAll(told);
        } else if (answer.error() != ErrorCode.NOT_COORDINATOR) {
            assertThat(answer.error())
                    .isIn(
                            ErrorCode.UNKNOWN_MEMBER_ID,
                            ErrorCode.FENCED_MEMBER_EPOCH,
                            ErrorCode.UNRELEASED_INSTANCE_ID,
                            ErrorCode.FENCED_INSTANCE_ID);
            giveUpEverything();
        }
    }

    /** Giving units up takes a client a while. */
    void finishRevoking() {
        owned.retainAll(told);
    }

    void noticeTime(long nowMs) {
        if (nowMs - heardAtMs >= MemberProtocol.SESSION_MS) {
            giveUpEverything();
        } else if (nowMs - toldAtMs >= MemberProtocol.SESSION_MS) {
            finishRevoking();
        }
    }

    private void giveUpEverything() {
        owned.clear();
        told = Set.of();
        epoch = 0;
        repeatsAll = true;
    }
}
