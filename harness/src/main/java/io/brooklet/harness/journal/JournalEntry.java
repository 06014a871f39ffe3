package io.brooklet.harness.journal;

import io.brooklet.broker.request.Request;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ApiKey;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One line of the request journal: a request and its outcome, without the details in which repeats differ.
 *
 * @param partitions the first few partitions that it named
 * @param failure the error codes in the response or why there was none, or empty if all went well
 */
public record JournalEntry(
        String clientId, ApiKey api, List<TopicPartition> partitions, int morePartitions, String failure) {
    private static final int MAX_SUBJECTS = 4;

    static JournalEntry of(Request request, List<TopicPartition> named, String failure) {
        int shown = Math.min(MAX_SUBJECTS, named.size());
        return new JournalEntry(
                request.clientId(),
                request.api(),
                named.stream().sorted().limit(shown).toList(),
                named.size() - shown,
                failure);
    }

    /** Written out, because linking a record's own would add 25 ms to the first request. */
    @Override
    public int hashCode() {
        return Objects.hash(clientId, api, partitions, morePartitions, failure);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JournalEntry that
                && clientId.equals(that.clientId)
                && api == that.api
                && partitions.equals(that.partitions)
                && morePartitions == that.morePartitions
                && failure.equals(that.failure);
    }

    /** How often it has happened, and when last. */
    public record Tally(long count, long lastMs) {}
}
