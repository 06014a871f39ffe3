package io.brooklet.admin.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.admin.inspect.GroupLag;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.Await;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.wire.TopicPartition;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The metrics of groups. Clients choose groups' names and number, so both are bounded here. */
record GroupMetrics(Samples samples) {
    static final int MAX_SERIES = 10_000;

    private static final Logger LOG = LoggerFactory.getLogger(GroupMetrics.class);
    /** A coordinator that has been stopped never answers. */
    private static final long MAX_WAIT_SECONDS = 5;

    private static final int MAX_NAME_LENGTH = 200;
    private static final int DIGEST_BYTES = 16;

    /** Control characters, those that reorder or break a line, and the replacement character that takes their place. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\x{FFFD}]");

    private static final String MARK = Character.toString(0xFFFD);

    private record Series(String group, TopicPartition partition, long lag) {}

    private record Unknown(String group, String reason) {}

    /** Only of the groups that this node coordinates, so that no two nodes report one. */
    void addLags(AdminOperations operations) throws InterruptedException {
        try {
            GroupCoordinator coordinator = operations.node().coordinators().groups();
            List<GroupView> views = Await.valueOf(coordinator.views().get(MAX_WAIT_SECONDS, TimeUnit.SECONDS));
            addLags(operations.groups().lagsOf(views));
        } catch (OperationException | TimeoutException e) {
            LOG.debug("The metrics lack the groups' lag: {}", e.toString());
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }

    /** If there are too many, those that are furthest behind stay. */
    void addLags(List<GroupLag> groups) {
        var all = new ArrayList<Series>();
        var unknown = new LinkedHashMap<Unknown, Integer>();
        for (GroupLag group : groups) {
            String label = labelOf(group.group().id());
            group.partitions().forEach((partition, position) -> {
                if (position.lag() < 0) {
                    unknown.merge(new Unknown(label, reasonOf(position)), 1, Integer::sum);
                } else if (position.offset() >= 0) {
                    all.add(new Series(label, partition, position.lag()));
                }
            });
        }
        all.sort(Comparator.comparingLong(Series::lag).reversed());
        for (Series series : all.subList(0, Math.min(all.size(), MAX_SERIES))) {
            String index = Integer.toString(series.partition.partition());
            samples.add(Metric.GROUP_LAG, (double) series.lag, series.group, series.partition.topic(), index);
        }
        unknown.entrySet().stream()
                .limit(MAX_SERIES)
                .forEach(each -> samples.add(
                        Metric.GROUP_LAG_UNKNOWN_PARTITIONS,
                        each.getValue(),
                        each.getKey().group,
                        each.getKey().reason));
        samples.add(
                Metric.GROUP_LAGS_OMITTED,
                Math.max(0, all.size() - MAX_SERIES) + Math.max(0, unknown.size() - MAX_SERIES));
    }

    private static String reasonOf(GroupLag.Position position) {
        if (position.isPastEnd()) {
            return "past_end";
        }
        return position.offset() < 0 && position.endOffset() >= 0 ? "no_offset" : "offline";
    }

    /** A name that had to be changed ends in a mark and a digest, so that no two groups share a label. */
    private static String labelOf(String groupId) {
        if (groupId.length() <= MAX_NAME_LENGTH && !UNSAFE.matcher(groupId).find()) {
            return groupId;
        }
        int end = groupId.offsetByCodePoints(0, Math.min(MAX_NAME_LENGTH, groupId.codePointCount(0, groupId.length())));
        return UNSAFE.matcher(groupId.substring(0, end)).replaceAll(MARK) + MARK + digestOf(groupId);
    }

    private static String digestOf(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
