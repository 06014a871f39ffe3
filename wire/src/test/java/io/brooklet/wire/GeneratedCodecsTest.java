package io.brooklet.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.MetadataRequest;
import io.brooklet.wire.api.ResponseHeader;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class GeneratedCodecsTest {
    private static final int SAMPLES = 40;

    static Stream<Arguments> everyVersion() {
        Stream<Arguments> headers = Stream.of(
                Arguments.of("RequestHeader", 1),
                Arguments.of("RequestHeader", 2),
                Arguments.of("ResponseHeader", 0),
                Arguments.of("ResponseHeader", 1));
        return Stream.concat(
                headers,
                Arrays.stream(ApiKey.values())
                        .map(ApiKey::info)
                        .flatMap(api -> IntStream.rangeClosed(api.oldestVersion(), api.newestVersion())
                                .boxed()
                                .flatMap(version -> Stream.of(
                                        Arguments.of(api.title() + "Request", version),
                                        Arguments.of(api.title() + "Response", version)))));
    }

    @ParameterizedTest(name = "{0} v{1}")
    @MethodSource("everyVersion")
    void kafkaClientsAgreeOnEveryByteAndEveryField(String name, int version) throws Exception {
        KafkaCodecs kafka =
                version >= KafkaCodecs.CURRENT.oldestVersion(name) ? KafkaCodecs.CURRENT : KafkaCodecs.LEGACY;
        for (ByteBuffer ours : samples(name, version, SAMPLES)) {
            ByteBuffer unread = ours.duplicate();
            Object theirs = kafka.read(name, unread, version);
            Message reread = read(name, ours.duplicate(), version);

            assertThat(unread.remaining()).isZero();
            assertThat(kafka.write(theirs, version)).isEqualTo(ours);
            assertThat(bytesOf(reread, version)).isEqualTo(ours);
            assertSameFields(reread, theirs, name);
        }
    }

    @ParameterizedTest(name = "{0} v{1}")
    @MethodSource("everyVersion")
    void aMessageCutShortIsMalformed(String name, int version) throws Exception {
        ByteBuffer whole = samples(name, version, SAMPLES).get(0);
        for (int size = 0; size < whole.limit(); size += 1 + size / 16) {
            ByteBuffer cut = whole.slice(0, size);
            assertThatThrownBy(() -> read(name, cut, version)).hasCauseInstanceOf(MalformedException.class);
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyApiHasKafkasNumberAndNewestStableVersion(ApiKey api) {
        ApiKeys theirs = ApiKeys.forId(api.info().id());
        short newest = api.info().newestVersion();

        assertThat(api.name()).isEqualTo(theirs.name());
        assertThat(newest).isEqualTo(theirs.latestVersion(false));
        assertThat(api.info().requestHeaderVersion(newest)).isEqualTo(theirs.requestHeaderVersion(newest));
        assertThat(api.info().responseHeaderVersion(newest)).isEqualTo(theirs.responseHeaderVersion(newest));
    }

    @ParameterizedTest
    @EnumSource
    void everyErrorHasKafkasNumber(ErrorCode error) {
        assertThat(error.code()).isEqualTo(Errors.valueOf(error.name()).code());
    }

    @Test
    void unknownTaggedFieldsAreSkipped() {
        var bytes = ByteBuffer.wrap(HexFormat.of().parseHex("00000007" + "01" + "6302abcd" + "ff"));

        assertThat(ResponseHeader.read(new WireReader(bytes), 1)).isEqualTo(new ResponseHeader(7));
        assertThat(bytes.remaining()).isOne();
    }

    @Test
    void anArrayLongerThanItsMessageIsRefusedBeforeAnyAllocation() {
        var bytes = ByteBuffer.allocate(8).putInt(0, Integer.MAX_VALUE);

        assertThatThrownBy(() -> MetadataRequest.read(new WireReader(bytes), 1))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("only 4 are left");
    }

    /** Equal bytes would not notice two fields of one type trading places, nor a wrong default. */
    private static void assertSameFields(Object ours, Object theirs, String path) throws Exception {
        if (ours instanceof List<?> list) {
            var theirList = new ArrayList<>((Collection<?>) theirs);
            assertThat(theirList).as(path).hasSameSizeAs(list);
            for (int i = 0; i < list.size(); i++) {
                assertSameFields(list.get(i), theirList.get(i), path);
            }
        } else if (ours instanceof ErrorCode error) {
            assertThat(theirs).as(path).isEqualTo(error.code());
        } else if (ours instanceof Bytes bytes) {
            assertThat(ByteBuffer.wrap((byte[]) theirs)).as(path).isEqualTo(bytes.asBuffer());
        } else if (ours instanceof Records records) {
            assertThat(theirs.getClass().getMethod("sizeInBytes").invoke(theirs))
                    .isEqualTo(records.sizeBytes());
        } else if (ours instanceof Record && !(ours instanceof Uuid)) {
            for (RecordComponent field : ours.getClass().getRecordComponents()) {
                for (var getter : theirs.getClass().getMethods()) {
                    if (getter.getName().equals(field.getName()) && getter.getParameterCount() == 0) {
                        assertSameFields(
                                field.getAccessor().invoke(ours), getter.invoke(theirs), path + "." + field.getName());
                    }
                }
            }
        } else {
            assertThat(String.valueOf(ours)).as(path).isEqualTo(String.valueOf(theirs));
        }
    }

    static List<ByteBuffer> samples(String name, int version, int count) throws Exception {
        var messages = new RandomMessages(name.hashCode() * 31L + version);
        var samples = new ArrayList<ByteBuffer>();
        while (samples.size() < count) {
            try {
                samples.add(bytesOf(messages.next(type(name), true), version));
            } catch (IllegalArgumentException nullInThisVersion) {
                samples.add(bytesOf(messages.next(type(name), false), version));
            }
        }
        return samples;
    }

    private static Message read(String name, ByteBuffer bytes, int version) throws ReflectiveOperationException {
        return (Message)
                type(name).getMethod("read", WireReader.class, int.class).invoke(null, new WireReader(bytes), version);
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("io.brooklet.wire.api." + name);
    }

    static ByteBuffer bytesOf(Message message, int version) {
        var out = new WireWriter();
        message.write(out, version);
        var whole = new WireWriter();
        int copied = 0;
        for (WireWriter.Splice splice : out.splices()) {
            whole.raw(out.written(), copied, splice.position() - copied);
            whole.raw(((Records.InMemory) splice.records()).buffer());
            copied = splice.position();
        }
        whole.raw(out.written(), copied, out.writtenBytes() - copied);
        return whole.written();
    }
}
