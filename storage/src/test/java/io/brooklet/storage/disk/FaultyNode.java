package io.brooklet.storage.disk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** A file or folder of the {@link FaultyDisk}: what programs see of it, and what is sure to survive. */
sealed interface FaultyNode {

    void sync();

    /** Keeps what was synced and a random part of the rest. */
    void losePower(SplittableRandom random);

    final class File implements FaultyNode {
        private static final int SECTOR_BYTES = 128;

        private byte[] contents = new byte[0];
        private byte[] synced = contents;

        byte[] contents() {
            return contents;
        }

        void write(byte[] bytes, int position) {
            contents = Arrays.copyOf(contents, Math.max(contents.length, position + bytes.length));
            System.arraycopy(bytes, 0, contents, position, bytes.length);
        }

        void truncate(int sizeBytes) {
            contents = Arrays.copyOf(contents, Math.min(sizeBytes, contents.length));
        }

        @Override
        public void sync() {
            synced = contents;
        }

        /** The length lands anywhere between the two, and each sector is the old one or the new. */
        @Override
        public void losePower(SplittableRandom random) {
            int shorter = Math.min(contents.length, synced.length);
            int longer = Math.max(contents.length, synced.length);
            int length = new int[] {shorter, longer, random.nextInt(shorter, longer + 1)}[random.nextInt(3)];
            byte[] kept = Arrays.copyOf(synced, length);
            double keepRate = random.nextBoolean() ? 1 : random.nextDouble();
            int end = Math.min(length, contents.length);
            for (int start = 0; start < end; start += SECTOR_BYTES) {
                if (random.nextDouble() < keepRate) {
                    System.arraycopy(contents, start, kept, start, Math.min(SECTOR_BYTES, end - start));
                }
            }
            contents = kept;
            sync();
        }
    }

    final class Folder implements FaultyNode {
        private final List<Change> unsynced = new ArrayList<>();
        private Map<String, FaultyNode> entries = new TreeMap<>();
        private Map<String, FaultyNode> synced = new TreeMap<>();

        /** Gives a name to a node, or to none, and takes away the node's former name if it had one. */
        private record Change(String name, FaultyNode node, String formerName) {
            void applyTo(Map<String, FaultyNode> entries) {
                if (node == null) {
                    entries.remove(name);
                    return;
                }
                if (formerName != null) {
                    entries.values().remove(node);
                }
                entries.put(name, node);
            }
        }

        Map<String, FaultyNode> entries() {
            return entries;
        }

        void put(String name, FaultyNode node) {
            change(new Change(name, node, null));
        }

        void rename(String from, String to) {
            change(new Change(to, entries.get(from), from));
        }

        private void change(Change change) {
            change.applyTo(entries);
            unsynced.add(change);
        }

        @Override
        public void sync() {
            synced = new TreeMap<>(entries);
            unsynced.clear();
        }

        @Override
        public void losePower(SplittableRandom random) {
            entries = synced;
            unsynced.stream().filter(change -> random.nextBoolean()).forEach(change -> change.applyTo(entries));
            sync();
            entries.values().forEach(node -> node.losePower(random));
        }
    }
}
