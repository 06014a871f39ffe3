package io.brooklet.bench.trial;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class AcknowledgementsTest {
    private final Acknowledgements acknowledgements = new Acknowledgements();

    @Test
    void aMissingAcknowledgementEndsTheBenchmark() {
        acknowledgements.onCompletion(null, null);

        acknowledgements.require(1);
        assertThatThrownBy(() -> acknowledgements.require(2))
                .hasMessage("Expected 2 records acknowledged but counted 1.");
    }

    @Test
    void aFailedSendIsReportedWithItsCause() {
        var failure = new IOException("refused");
        acknowledgements.onCompletion(null, failure);

        assertThatThrownBy(() -> acknowledgements.require(0)).hasCause(failure);
    }
}
