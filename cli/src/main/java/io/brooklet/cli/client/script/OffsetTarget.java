package io.brooklet.cli.client.script;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.GroupOffsets;
import io.brooklet.cli.client.ReadPosition;
import io.brooklet.wire.Printable;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code kafka-consumer-groups --reset-offsets} that choose the new offsets. */
final class OffsetTarget {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("u-M-d'T'H:m[:s]")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("[XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT)
            .withZone(ZoneOffset.UTC);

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

    @Option(names = "--to-current", description = "Keep each offset, and take the end where there is none.")
    boolean current;

    @Option(names = "--from-file", paramLabel = "FILE", description = "A CSV file as --export prints it.")
    @Nullable
    Path path;

    private @Nullable OffsetsFile file;

    /** Requires exactly one of the options, and reads {@code --from-file}. */
    void check() {
        KafkaScript.requireOneOf(
                "--to-earliest, --to-latest, --to-current, --to-offset, --shift-by, --to-datetime, --by-duration and --from-file",
                earliest,
                latest,
                current,
                offset != null,
                shift != null,
                time != null,
                age != null,
                path != null);
        file = path == null ? null : new OffsetsFile(path);
    }

    List<GroupOffsets.Reset> plan(
            String group, boolean isOnlyGroup, GroupOffsets offsets, Map<String, Set<Integer>> partitions) {
        if (file != null) {
            return offsets.planOffsets(file.offsetsOf(group, isOnlyGroup));
        }
        if (partitions.isEmpty() && offsets.isEmpty()) {
            return List.of();
        }
        if (current) {
            return offsets.planCurrent(partitions);
        }
        return shift != null ? offsets.planShift(partitions, shift) : offsets.planReset(partitions, position());
    }

    private ReadPosition position() {
        if (offset != null) {
            return new ReadPosition.Offset(offset);
        }
        if (age != null) {
            return new ReadPosition.Time(Instant.now().minus(age));
        }
        if (time == null) {
            return earliest ? ReadPosition.BEGINNING : ReadPosition.END;
        }
        try {
            return new ReadPosition.Time(TIME.parse(time, Instant::from));
        } catch (DateTimeException e) {
            throw ClientFailure.badUsage(
                    "--to-datetime cannot be " + Printable.of(time) + ": write it as 2026-01-31T09:30:00.000.");
        }
    }
}
