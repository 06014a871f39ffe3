package io.brooklet.harness.fault;

import io.brooklet.wire.ErrorCode;

/** What a fault does to a request. Its text completes "The fault will ...". */
public sealed interface FaultEffect {
    /** The request, or the part of it that matches, is not applied. */
    record Refuse(ErrorCode error) implements FaultEffect {
        @Override
        public String toString() {
            return "answer " + error;
        }
    }

    /** The request is applied late, even if its client has given up by then. */
    record Delay(long delayMs) implements FaultEffect {
        @Override
        public String toString() {
            return "delay by " + delayMs + " ms";
        }
    }

    /** The request is not applied. */
    record Disconnect() implements FaultEffect {
        @Override
        public String toString() {
            return "drop the connection";
        }
    }

    /** The request is applied, and the connection closes in place of the response. */
    record LoseReply() implements FaultEffect {
        @Override
        public String toString() {
            return "lose the reply";
        }
    }
}
