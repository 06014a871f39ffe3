package io.brooklet.cli.client.script;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.GroupOffsets;
import io.brooklet.cli.client.Position;
import io.brooklet.wire.Printable;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where {@code --reset-offsets} moves a group. */
final class OffsetTarget {
    @Option(names = "--to-earliest")
    boolean earliest;

    @Option(names = "--to-latest")
    boolean latest;

    @Option(names = "--to-offset", paramLabel = "OFFSET")
    @Nullable
    Long offset;

    @Option(names = "--shift-by", paramLabel = "N")
    @Nullable
    Long shift;

    @Option(
            names = "--to-datetime",
            paramLabel = "TIME",
            description = "Such as 2026-01-31T09:30:00.000, in UTC unless it has an offset.")
    @Nullable
    String time;

    @Option(names = "--by-duration", paramLabel = "DURATION", description = "Such as PT15M.")
    @Nullable
    Duration age;

    void check() {
        Script.requireOneOf(
                "--to-earliest, --to-latest, --to-offset, --shift-by, --to-datetime and --by-duration",
                earliest,
                latest,
                offset != null,
                shift != null,
                time != null,
                age != null);
    }

    List<GroupOffsets.Move> plan(GroupOffsets offsets, Map<String, Set<Integer>> partitions) {
        return shift != null ? offsets.planShift(partitions, shift) : offsets.planMove(partitions, position());
    }

    private Position position() {
        if (offset != null) {
            return new Position.Offset(offset);
        }
        if (age != null) {
            return new Position.Time(Instant.now().minus(age));
        }
        if (time == null) {
            return earliest ? Position.BEGINNING : Position.END;
        }
        try {
            return new Position.Time(OffsetDateTime.parse(time.matches(".*T.*[Z+-].*") ? time : time + "Z")
                    .toInstant());
        } catch (DateTimeException e) {
            throw ClientFailure.badUsage(
                    "--to-datetime cannot be " + Printable.of(time) + ": write it as 2026-01-31T09:30:00.000.");
        }
    }
}
