package io.brooklet.coordinator.metadata;

import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/** The layout of a list of node ids in the metadata log. */
final class NodeIds {
    private NodeIds() {}

    static List<Integer> read(WireReader in) {
        var ids = new ArrayList<Integer>();
        for (int left = in.int32(); left > 0; left--) {
            ids.add(in.int32());
        }
        return List.copyOf(ids);
    }

    static void write(List<Integer> ids, WireWriter out) {
        out.int32(ids.size());
        ids.forEach(out::int32);
    }
}
