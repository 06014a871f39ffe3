package io.brooklet.storage.validation;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.batch.RecordBatch;
import java.util.List;

/** What became of a producer's bytes. */
public sealed interface ValidationResult {

    /** A batch ready to be given its offsets. It is the producer's own buffer unless it had to be rewritten. */
    record Accepted(RecordBatch batch) implements ValidationResult {}

    /** The batch is refused whole. If particular records are to blame, the first of them are listed. */
    record Refused(Failure failure, List<RecordFault> faults) implements ValidationResult {
        public Refused(ErrorCode code, String message) {
            this(new Failure(code, message), List.of());
        }
    }

    /** Deciding takes more work than was allowed. Nothing was changed: ask again from a thread that can afford it. */
    record TooCostly() implements ValidationResult {}

    /** What is wrong with the record at an index in the batch. */
    record RecordFault(int index, Failure failure) {}
}
