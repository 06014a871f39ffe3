package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class UpdatesTest {
    private final Updates updates = new Updates(10, 100);

    @Test
    void everyKeyIsWrittenAndTheLastRecordReplacesTheOneBefore() {
        assertThat(updates.keys()).isEqualTo(10);
        assertThat(updates.key(99)).isEqualTo(updates.key(98));
    }

    @Test
    void onlyAKeysNewestRecordPassesTheCheck() {
        updates.requireNewest(99, updates.key(99), updates.value(99));

        assertThatThrownBy(() -> updates.requireNewest(98, updates.key(98), updates.value(98)))
                .isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> updates.requireNewest(99, updates.key(99), updates.value(98)))
                .isInstanceOf(IllegalStateException.class);
    }
}
