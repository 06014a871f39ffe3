package io.brooklet.storage.tier;

import io.brooklet.storage.remote.ChecksummedFrame;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.PartitionKeys;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.WireReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A topic's metadata object in the remote tier, so that the topic can be rebuilt from the store alone. */
public record TopicDescription(
        String clusterId, String name, Uuid id, int partitionCount, Map<String, String> settings, int leaderEpoch) {

    private static final String OBJECT = "topic";

    /** Every topic that a store describes, but for those in the given folders. */
    public static List<TopicDescription> allIn(ObjectStore store, Set<String> skippedFolders) throws IOException {
        var all = new ArrayList<TopicDescription>();
        for (String key : store.list("")) {
            if (key.matches("[^/]+-[\\w-]{22}/" + OBJECT)
                    && !skippedFolders.contains(key.substring(0, key.indexOf('/') + 1))) {
                all.add(ChecksummedFrame.fetch(store, key, TopicDescription::read));
            }
        }
        return all;
    }

    static String keyIn(String folder) {
        return folder + OBJECT;
    }

    /** Where its objects are. It ends in a slash. */
    public String folder() {
        return PartitionKeys.folderOf(name, id);
    }

    void putInto(ObjectStore store) throws IOException {
        store.put(keyIn(folder()), ObjectStore.Content.of(ChecksummedFrame.encode(out -> {
            out.string(clusterId);
            out.string(name);
            out.uuid(id);
            out.int32(partitionCount);
            ChecksummedFrame.writeList(out, new TreeMap<>(settings).entrySet(), (setting, same) -> {
                out.string(setting.getKey());
                out.string(setting.getValue());
            });
            out.int32(leaderEpoch);
        })));
    }

    private static TopicDescription read(WireReader in) {
        return new TopicDescription(
                in.string(),
                in.string(),
                in.uuid(),
                in.int32(),
                ChecksummedFrame.readList(in, same -> Map.entry(in.string(), in.string())).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                in.int32());
    }
}
