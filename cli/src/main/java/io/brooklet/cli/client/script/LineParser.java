package io.brooklet.cli.client.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.cli.client.command.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * Parses a console producer's input line into headers, key and value. It decodes the line as ISO-8859-1, one character
 * per byte, so that bytes which are not UTF-8 are stored unchanged.
 */
final class LineParser {
    private final String topic;
    private final boolean hasHeaders;
    private final boolean hasKey;
    private final boolean ignoresErrors;
    private final String headersDelimiter;
    private final Pattern headersSeparator;
    private final String headerKeySeparator;
    private final String keySeparator;
    private final @Nullable String nullMarker;

    LineParser(String defaultTopic, ScriptProperties format) {
        topic = format.text("topic", defaultTopic);
        hasHeaders = format.flag("parse.headers", false);
        hasKey = format.flag("parse.key", false);
        ignoresErrors = format.flag("ignore.error", false);
        headersDelimiter = bytewise(format.text("headers.delimiter", "\t"));
        String between = bytewise(format.text("headers.separator", ","));
        headersSeparator = KafkaScript.pattern("headers.separator", between);
        headerKeySeparator = bytewise(format.text("headers.key.separator", ":"));
        keySeparator = bytewise(format.text("key.separator", "\t"));
        String marker = format.text("null.marker");
        nullMarker = marker == null ? null : bytewise(marker);
        format.warnOfUnread();

        KafkaScript.require(
                !hasHeaders || !headersSeparator.matcher("").matches(),
                "headers.separator is a regular expression, and this one matches everywhere: write | as [|].");
        KafkaScript.require(
                Stream.of(headersDelimiter, between, headerKeySeparator)
                                .distinct()
                                .count()
                        == 3,
                "headers.delimiter, headers.separator and headers.key.separator must differ.");
        KafkaScript.require(
                Stream.of(headersDelimiter, between, headerKeySeparator, keySeparator)
                        .noneMatch(separator -> separator.equals(nullMarker)),
                "null.marker must differ from every separator and from headers.delimiter.");
    }

    String topic() {
        return topic;
    }

    ProducerRecord<byte[], byte[]> parse(byte[] line) throws BadInputException {
        Split headers = split(new String(line, ISO_8859_1), hasHeaders, headersDelimiter, "headers delimiter");
        Split key = split(headers.rest(), hasKey, keySeparator, "key separator");
        return new ProducerRecord<>(topic, null, bytesOf(key.field()), bytesOf(key.rest()), headersOf(headers.field()));
    }

    private record Split(@Nullable String field, String rest) {}

    private Split split(String text, boolean hasField, String separator, String name) throws BadInputException {
        int at = hasField ? text.indexOf(separator) : -1;
        if (at >= 0) {
            return new Split(text.substring(0, at), text.substring(at + separator.length()));
        }
        if (hasField && !ignoresErrors) {
            throw new BadInputException("it has no " + name);
        }
        return new Split(null, text);
    }

    private List<Header> headersOf(@Nullable String field) throws BadInputException {
        var headers = new ArrayList<Header>();
        if (field == null || field.equals(nullMarker)) {
            return headers;
        }
        for (String pair : headersSeparator.splitAsStream(field).toList()) {
            Split parts = split(pair, true, headerKeySeparator, "key separator in a header");
            String key = requireNonNullElse(parts.field(), pair);
            if (key.equals(nullMarker)) {
                throw new BadInputException("a header's key cannot be null");
            }
            headers.add(new RecordHeader(
                    new String(key.getBytes(ISO_8859_1), UTF_8), parts.field() == null ? null : bytesOf(parts.rest())));
        }
        return headers;
    }

    private byte @Nullable [] bytesOf(@Nullable String field) {
        return field == null || field.equals(nullMarker) ? null : field.getBytes(ISO_8859_1);
    }

    private static String bytewise(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
