package io.brooklet.storage.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.TestStore;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.remote.PartitionKeys;
import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.storage.tier.TestTier;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;

/** What must hold of the remote tier at the end of a simulation, once the store works and the uploader has caught up. */
record TierChecks(TestStore test, Log log, Uuid topicId) {

    void run() throws IOException {
        for (String name : test.disk.list(TestStore.ROOT)) {
            if (name.endsWith("-stray")) {
                WholeFiles.deleteTree(test.disk, TestStore.ROOT.resolve(name));
            }
        }
        var tier = new TestTier(test);
        assertThat(tier.catchUp(log, topicId)).as("a round failed").isFalse();
        nothingIsLeftBehind();
        aRebuildHasAllThatWasUploaded(tier);
    }

    private void nothingIsLeftBehind() throws IOException {
        PartitionKeys keys = log.tiering().keys();
        Set<Long> uploaded = log.tiering().view().remote().stream()
                .map(RemoteSegment::baseOffset)
                .collect(Collectors.toSet());
        String description = PartitionKeys.folderOf(TestStore.PARTITION.topic(), topicId) + "topic";
        assertThat(test.remote.list(""))
                .as("objects of %s, given %s", keys, log.tiering().view())
                .contains(description)
                .filteredOn(key -> !key.equals(description) && !key.equals(keys.start()))
                .allMatch(key -> key.startsWith(keys.folder()) && uploaded.contains(PartitionKeys.baseOffsetOf(key)));
    }

    private void aRebuildHasAllThatWasUploaded(TestTier tier) throws IOException {
        long endOffset = log.tiering().view().pendingOffset();
        try (Log rebuilt = tier.rebuild(log, topicId)) {
            assertThat(test.consume(rebuilt))
                    .as("rebuilt records")
                    .isEqualTo(test.consume(log).stream()
                            .filter(record -> record.offset() < endOffset)
                            .toList());
            assertThat(test.consumeCommitted(rebuilt))
                    .as("rebuilt committed records")
                    .isEqualTo(test.consumeCommitted(log).stream()
                            .filter(record -> record.offset() < endOffset)
                            .toList());
        }
    }
}
