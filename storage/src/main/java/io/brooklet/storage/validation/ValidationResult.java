package io.brooklet.storage.validation;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.batch.RecordBatch;
import java.util.List;

/** The result of validating a produced batch. */
public sealed interface ValidationResult {

    /** A batch ready to be given its offsets. It is the producer's own buffer unless it had to be rewritten. */
    record Accepted(RecordBatch batch) implements ValidationResult {}

    /** The whole batch is rejected. If particular records are invalid, the first of them are listed. */
    record Refused(Failure failure, List<RecordFault> faults) implements ValidationResult {
        public Refused(ErrorCode code, String message) {
            this(new Failure(code, message), List.of());
        }
    }

    /** Validation would exceed its budget. Nothing was changed: retry without a budget, off the event loop. */
    record TooCostly() implements ValidationResult {}

    /** What is wrong with the record at an index in the batch. */
    record RecordFault(int index, Failure failure) {}
}
