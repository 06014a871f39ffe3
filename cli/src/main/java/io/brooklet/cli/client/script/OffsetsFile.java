package io.brooklet.cli.client.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.cli.client.ClientFailure;
import io.brooklet.cli.client.GroupOffsets;
import io.brooklet.cli.client.command.BadInputException;
import io.brooklet.cli.client.command.LineReader;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The CSV that {@code --export} writes and {@code --from-file} reads: topic, partition and offset, after the group if there are several. */
final class OffsetsFile {
    private static final int MAX_LINE_BYTES = 65_536;

    /** Only the group can hold a comma or a quote, so the other fields are found from the end. */
    private static final Pattern ROW = Pattern.compile(
            "(?:(.*),)?[\\s\"]*([\\w.-]+)[\\s\"]*,[\\s\"]*(\\d{1,9})[\\s\"]*,[\\s\"]*(-?\\d{1,18})[\\s\"]*");

    /** Rows that name no group are under the empty name. */
    private final Map<String, Map<TopicPartition, Long>> offsets = new TreeMap<>();

    private final Path file;

    OffsetsFile(Path file) {
        this.file = file;
        long number = 1;
        try (InputStream in = Files.newInputStream(file)) {
            var lines = new LineReader(in, MAX_LINE_BYTES, LineReader.Ending.ANY, () -> {});
            for (byte[] line = lines.next(); line != null; number++, line = lines.next()) {
                add(new String(line, UTF_8));
            }
        } catch (BadInputException e) {
            throw ClientFailure.badUsage(
                    "Line " + number + " of " + file + " cannot be read (" + e.getMessage() + "): correct it.");
        } catch (IOException e) {
            throw ClientFailure.badUsage(file + " cannot be read: check that it exists, and that you may read it.");
        }
    }

    static String row(@Nullable String group, GroupOffsets.Reset change) {
        return (group == null ? "" : quoted(group) + ",")
                + quoted(change.partition().topic()) + "," + change.partition().partition() + "," + change.to();
    }

    /** Rows without a group apply only if the command line names a single group. */
    Map<TopicPartition, Long> offsetsOf(String group, boolean isOnlyGroup) {
        var found = new HashMap<>(isOnlyGroup ? offsets.getOrDefault("", Map.of()) : Map.of());
        found.putAll(offsets.getOrDefault(group, Map.of()));
        if (found.isEmpty()) {
            throw new ClientFailure(
                    ClientFailure.Kind.FAILED,
                    file + " has no offsets for the group " + Printable.of(group)
                            + ": add rows of group, topic, partition and offset.");
        }
        return found;
    }

    private void add(String line) throws BadInputException {
        if (line.matches("[\\s,]*")) {
            return;
        }
        Matcher row = ROW.matcher(line);
        if (!row.matches()) {
            throw new BadInputException("it is not TOPIC,PARTITION,OFFSET or GROUP,TOPIC,PARTITION,OFFSET");
        }
        String group = requireNonNullElse(row.group(1), "").strip();
        offsets.computeIfAbsent(group.replaceFirst("^\"(.*)\"$", "$1").replace("\"\"", "\""), unused -> new HashMap<>())
                .put(new TopicPartition(row.group(2), Integer.parseInt(row.group(3))), Long.valueOf(row.group(4)));
    }

    /** Kafka's export quotes a long field too. */
    private static String quoted(String field) {
        return field.matches("[\\w.-]{1,24}") ? field : '"' + field.replace("\"", "\"\"") + '"';
    }
}
