package io.brooklet.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.RequestHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.provider.MethodSource;

/** An input is a request as it is framed: its header, and then its body. */
class MessageFuzzTest {
    static List<byte[]> seeds() throws Exception {
        var seeds = new ArrayList<byte[]>();
        for (ApiKey api : ApiKey.values()) {
            ApiInfo info = api.info();
            for (short version = info.oldestVersion(); version <= info.newestVersion(); version++) {
                var out = new WireWriter();
                new RequestHeader(info.id(), version, 7, "client").write(out, info.requestHeaderVersion(version));
                out.raw(GeneratedCodecsTest.samples(info.title() + "Request", version, 1)
                        .get(0));
                seeds.add(Bytes.copyOf(out.written()).toArray());
            }
        }
        return seeds;
    }

    @MethodSource("seeds")
    @FuzzTest
    void aRequestIsMalformedOrCanBeWrittenAndReadAgain(byte[] input) {
        Message body;
        ApiKey api;
        int version;
        try {
            RequestHeader start =
                    RequestHeader.read(new WireReader(ByteBuffer.wrap(input)), RequestHeader.OLDEST_VERSION);
            api = ApiKey.of(start.requestApiKey());
            version = start.requestApiVersion();
            if (api == null || !api.info().hasVersion(version)) {
                return;
            }
            var in = new WireReader(ByteBuffer.wrap(input));
            RequestHeader.read(in, api.info().requestHeaderVersion(version));
            body = api.readRequest(in, version);
        } catch (MalformedException refused) {
            return;
        }

        var written = new WireReader(GeneratedCodecsTest.bytesOf(body, version));

        assertThat(api.readRequest(written, version)).isEqualTo(body);
        assertThat(written.remaining()).isZero();
    }
}
