package io.brooklet.server.anatomy;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.api.ApiKey;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RefusalTest {
    private static final ErrorCode ERROR = ErrorCode.BROKER_NOT_AVAILABLE;

    @ParameterizedTest
    @EnumSource(ApiKey.class)
    void everyVersionOfEveryApiCanCarryTheError(ApiKey api) throws ReflectiveOperationException {
        Message refusal = new Refusal(ERROR).of(api, request(api));
        // The first versions of DescribeLogDirs have a place for an error only beside a folder.
        int oldest = api == ApiKey.DESCRIBE_LOG_DIRS ? 3 : api.info().oldestVersion();

        assertThat(refusal.getClass().getSimpleName()).isEqualTo(api.info().title() + "Response");
        for (int version = oldest; version <= api.info().newestVersion(); version++) {
            var out = new WireWriter();
            refusal.write(out, version);
            assertThat(out.errors()).as("version %d", version).containsExactly(ERROR);
        }
    }

    private static Message request(ApiKey api) throws ReflectiveOperationException {
        return (Message) filled(
                Class.forName(ApiKey.class.getPackageName() + "." + api.info().title() + "Request"));
    }

    /** A struct with its defaults, but for a name in each string and one element in each list. */
    private static Object filled(Class<?> struct) throws ReflectiveOperationException {
        Object defaults = struct.getField("DEFAULT").get(null);
        var values = new ArrayList<Object>();
        for (RecordComponent field : struct.getRecordComponents()) {
            if (field.getGenericType() instanceof ParameterizedType list) {
                values.add(List.of(element((Class<?>) list.getActualTypeArguments()[0])));
            } else {
                values.add(
                        field.getType() == String.class
                                ? "name"
                                : field.getAccessor().invoke(defaults));
            }
        }
        return struct.getConstructors()[0].newInstance(values.toArray());
    }

    private static Object element(Class<?> type) throws ReflectiveOperationException {
        return type.isRecord()
                ? filled(type)
                : type.getConstructor(String.class).newInstance("1");
    }
}
