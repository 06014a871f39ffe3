package io.brooklet.storage.segment;

import java.io.IOException;
import java.nio.file.Path;

/** A log file is corrupt or missing. It has the position and the problem. */
public final class DamageException extends IOException {
    private final long position;
    private final String problem;

    public DamageException(Path file, long position, String problem) {
        super(file + " is damaged at position " + position + ": " + problem);
        this.position = position;
        this.problem = problem;
    }

    public long position() {
        return position;
    }

    public String problem() {
        return problem;
    }
}
