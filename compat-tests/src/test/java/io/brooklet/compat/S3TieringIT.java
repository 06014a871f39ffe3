package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.harness.S3Server;
import io.brooklet.compat.tier.Backend;
import io.brooklet.compat.tier.S3Backend;
import io.brooklet.compat.tier.TieredBroker;
import io.brooklet.compat.tier.TieringContract;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("full")
class S3TieringIT extends TieringContract {

    private S3Backend s3;

    @Override
    protected Backend newBackend() throws Exception {
        s3 = new S3Backend();
        return s3;
    }

    @Test
    void aStoreThatHangsHoldsUpNeitherALocalPartitionNorAStop() throws Exception {
        try (var own = new TieredBroker(s3, Map.of(), S3Server.SECRET_KEY)) {
            RawPartition partition = own.tieredPartition(3);
            s3.setFrozen(true);
            try {
                TieredBroker.append(partition, 2);
                assertALocalPartitionIsServedBeside(partition);
                assertThat(own.process.stop()).isEqualTo(143);
            } finally {
                s3.setFrozen(false);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"s3://tier, wrong, the credentials are wrong", "s3://absent, brooklet-secret, create the bucket"})
    void aStoreThatRefusesIsExplainedOnce(String url, String secretKey, String message) throws Exception {
        try (var own = new TieredBroker(s3, Map.of("brooklet.remote.url", url), secretKey)) {
            eventually().untilAsserted(() -> assertThat(own.process.output()).contains(message));
            RawPartition partition = own.newPartition();
            TieredBroker.append(partition, 3);

            assertThat(own.clients.readCommitted(partition)).isEqualTo(TieredBroker.values(0, 3));
            assertThat(own.process.output()).containsOnlyOnce("remote tier").doesNotContain("Exception");
        }
    }
}
