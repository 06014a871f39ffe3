package io.brooklet.coordinator.policy;

import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The entity that a client quota applies to: a user, a client id, both, or an IP address.
 *
 * @param names by entity type. An empty name is the default entity of that type.
 */
public record QuotaEntity(Map<String, Optional<String>> names) {
    public static final String USER = "user";
    public static final String CLIENT_ID = "client-id";
    public static final String IP = "ip";

    public QuotaEntity {
        names = Map.copyOf(names);
    }

    void write(WireWriter out) {
        out.int32(names.size());
        new TreeMap<>(names).forEach((type, name) -> {
            out.string(type);
            out.string(name.orElse(null), true, true);
        });
    }

    static QuotaEntity read(WireReader in) {
        var names = new HashMap<String, Optional<String>>();
        for (int left = in.int32(); left > 0; left--) {
            names.put(in.string(), Optional.ofNullable(in.string(true, true)));
        }
        return new QuotaEntity(names);
    }
}
