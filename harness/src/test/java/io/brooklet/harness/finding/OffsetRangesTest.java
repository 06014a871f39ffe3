package io.brooklet.harness.finding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OffsetRangesTest {
    @Test
    void itHoldsWhatABitSetHolds() {
        var random = new Random(1);
        for (int round = 0; round < 200; round++) {
            var ranges = new OffsetRanges();
            var bits = new BitSet();
            for (int step = 0; step < 8; step++) {
                int start = random.nextInt(40);
                int end = start + 1 + random.nextInt(8);
                var missing = new BitSet();
                missing.set(start, end);
                missing.andNot(bits);

                assertThat(ranges.missingOf(List.of(new OffsetRanges.Range(start, end))))
                        .isEqualTo(rangesOf(missing));

                ranges.add(start, end);
                bits.set(start, end);
                assertThat(ranges.ranges()).isEqualTo(rangesOf(bits));
            }
        }
    }

    private static List<OffsetRanges.Range> rangesOf(BitSet bits) {
        var ranges = new ArrayList<OffsetRanges.Range>();
        for (int start = bits.nextSetBit(0); start >= 0; start = bits.nextSetBit(bits.nextClearBit(start))) {
            ranges.add(new OffsetRanges.Range(start, bits.nextClearBit(start)));
        }
        return ranges;
    }
}
