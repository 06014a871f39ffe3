package io.brooklet.storage.remote;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;

/** The framing of tiered storage's metadata files and objects: a version, the fields, and a CRC-32C of both. */
public final class ChecksummedFrame {

    private static final short VERSION = 1;

    private ChecksummedFrame() {}

    public static ByteBuffer encode(Consumer<WireWriter> fields) {
        var out = new WireWriter();
        out.int16(VERSION);
        fields.accept(out);
        out.int32(checksum(out.written()));
        return out.written();
    }

    /** Throws {@link MalformedException} unless the bytes are as they were written. */
    public static <T> T decode(ByteBuffer bytes, Function<WireReader, T> fields) {
        int bodyBytes = bytes.limit() - Integer.BYTES;
        if (bodyBytes < Short.BYTES || bytes.getInt(bodyBytes) != checksum(bytes.slice(0, bodyBytes))) {
            throw new MalformedException("it does not match its checksum");
        }
        var in = new WireReader(bytes.slice(0, bodyBytes));
        short version = in.int16();
        if (version != VERSION) {
            throw new MalformedException("it has version " + version + ", which needs a newer Brooklet");
        }
        return fields.apply(in);
    }

    /** Decodes an object that must exist. */
    public static <T> T fetch(ObjectStore store, String key, Function<WireReader, T> fields) throws IOException {
        ByteBuffer bytes = store.get(key);
        if (bytes == null) {
            throw RemoteException.damaged(key, "it is missing");
        }
        try {
            return decode(bytes, fields);
        } catch (MalformedException e) {
            throw RemoteException.damaged(key, String.valueOf(e.getMessage()));
        }
    }

    public static <T> void writeList(WireWriter out, Collection<T> items, BiConsumer<T, WireWriter> item) {
        out.int32(items.size());
        items.forEach(each -> item.accept(each, out));
    }

    public static <T> List<T> readList(WireReader in, Function<WireReader, T> item) {
        var items = new ArrayList<T>();
        for (int left = in.int32(); left > 0; left--) {
            items.add(item.apply(in));
        }
        return items;
    }

    public static int checksum(ByteBuffer bytes) {
        var crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
