package io.brooklet.coordinator.shard;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Message;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * A record of a coordinator's log, framed as Kafka frames them: the key starts with the record's type, and the value
 * with its version. The log is compacted, so the newest value of a key wins, and a null value deletes the key.
 */
public record StoredRecord(Bytes key, @Nullable Bytes value) {

    /** Reads one version of a key or a value. */
    public interface Decoder<T> {
        T read(WireReader in, int version);
    }

    public static StoredRecord of(short type, Message key, short version, Message value) {
        return new StoredRecord(frame(type, key, 0), frame(version, value, version));
    }

    public static StoredRecord tombstone(short type, Message key) {
        return new StoredRecord(frame(type, key, 0), null);
    }

    public short type() {
        return new WireReader(key.asBuffer()).int16();
    }

    public <T> T readKey(Decoder<T> decoder) {
        var in = new WireReader(key.asBuffer());
        in.int16();
        return decoder.read(in, 0);
    }

    /** The value, or null for a tombstone. */
    public <T> @Nullable T readValue(short newestVersion, Decoder<T> decoder) {
        if (value == null) {
            return null;
        }
        var in = new WireReader(value.asBuffer());
        short version = in.int16();
        if (version < 0 || version > newestVersion) {
            throw new MalformedException("a record of type " + type() + " has the unknown version " + version);
        }
        return decoder.read(in, version);
    }

    public MalformedException unknownType() {
        return new MalformedException("a record has the unknown type " + type());
    }

    private static Bytes frame(short prefix, Message message, int version) {
        var out = new WireWriter();
        out.int16(prefix);
        message.write(out, version);
        return Bytes.copyOf(out.written());
    }
}
