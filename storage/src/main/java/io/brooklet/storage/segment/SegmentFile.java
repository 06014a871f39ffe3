package io.brooklet.storage.segment;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;

/** The kinds of file that are named by an offset, written with 20 digits. */
public enum SegmentFile {
    LOG(".log"),
    OFFSET_INDEX(".index"),
    TIME_INDEX(".timeindex"),
    TRANSACTION_INDEX(".txnindex"),
    SNAPSHOT(".snapshot");

    /** The files that a segment can have. Its batches come last, so that they never exist without the rest. */
    public static final List<SegmentFile> OF_A_SEGMENT = List.of(OFFSET_INDEX, TIME_INDEX, TRANSACTION_INDEX, LOG);

    private static final int DIGITS = 20;

    private final String suffix;

    SegmentFile(String suffix) {
        this.suffix = suffix;
    }

    public String name(long offset) {
        String digits = Long.toString(offset);
        return "0".repeat(DIGITS - digits.length()) + digits + suffix;
    }

    public Path in(Path folder, long offset) {
        return folder.resolve(name(offset));
    }

    /** The file while a suffix keeps it from being taken for part of the log. */
    public Path in(Path folder, long offset, String extraSuffix) {
        return folder.resolve(name(offset) + extraSuffix);
    }

    /** The offsets of the files of this kind among the names. */
    public NavigableSet<Long> offsetsAmong(Collection<String> names) {
        var offsets = new TreeSet<Long>();
        for (String name : names) {
            offsetOf(name).ifPresent(offsets::add);
        }
        return offsets;
    }

    /** The offset in a file's name, if the file is of this kind. */
    public OptionalLong offsetOf(String name) {
        if (name.length() != DIGITS + suffix.length() || !name.endsWith(suffix) || !name.startsWith("0")) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(Long.parseLong(name, 0, DIGITS, 10));
        } catch (NumberFormatException notAnOffset) {
            return OptionalLong.empty();
        }
    }
}
