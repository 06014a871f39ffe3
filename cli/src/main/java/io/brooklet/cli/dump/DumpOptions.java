package io.brooklet.cli.dump;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options of {@code dump-log}, named as in {@code kafka-dump-log.sh} where that has the option. */
final class DumpOptions {
    @Option(names = "--deep-iteration", description = "Print each record of a batch, without its contents.")
    boolean deepIteration;

    @Option(names = "--print-data-log", description = "Print each record with its contents.")
    boolean printData;

    @Option(names = "--skip-record-metadata", description = "Print only the offset and contents of a record.")
    boolean skipRecordMetadata;

    @Option(
            names = "--offsets-decoder",
            description =
                    "Print records as those of __consumer_offsets. In that topic's directory, --print-data-log does.")
    boolean offsetsDecoder;

    @Option(
            names = "--transaction-log-decoder",
            description =
                    "Print records as those of __transaction_state. In that topic's directory, --print-data-log does.")
    boolean transactionsDecoder;

    @Option(
            names = "--share-group-state-decoder",
            description =
                    "Print records as those of __share_group_state. In that topic's directory, --print-data-log does.")
    boolean sharesDecoder;

    @Option(
            names = "--metadata-decoder",
            description = "Print records as those of the metadata log. In its directory, --print-data-log does.")
    boolean metadataDecoder;

    @Option(
            names = "--max-bytes",
            paramLabel = "N",
            description = "Print only the batches in a segment's first N bytes.")
    long maxBytes = Long.MAX_VALUE;

    @Option(names = "--verify-index-only", description = "Check indexes without printing their entries.")
    boolean verifyIndexOnly;

    @Option(names = "--index-sanity-check", description = "The same, without comparing them with their segments.")
    boolean indexSanityCheck;

    @Option(names = "--json", description = "Print one JSON object a line.")
    boolean json;

    /** The decoders that the options select. */
    List<RecordDecoder> decoders() {
        return Stream.of(
                        offsetsDecoder ? RecordDecoder.OFFSETS : null,
                        transactionsDecoder ? RecordDecoder.TRANSACTIONS : null,
                        sharesDecoder ? RecordDecoder.SHARES : null,
                        metadataDecoder ? RecordDecoder.METADATA : null)
                .filter(Objects::nonNull)
                .toList();
    }

    boolean printsContents() {
        return printData || !decoders().isEmpty();
    }

    boolean printsRecords() {
        return deepIteration || printsContents();
    }
}
