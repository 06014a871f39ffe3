package io.brooklet.bench.trial;

import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.ToolRun;
import java.util.List;
import java.util.Map;

/** Each broker's own command lists its topics. */
public final class TopicsCommand {
    private static final String TOPIC = "listed";
    private static final int RUNS = 5;

    private TopicsCommand() {}

    /** From the command's exec to its exit. */
    public static Samples timesMs(Trial trial) throws Exception {
        trial.startFreshBroker();
        trial.clients().createTopic(TOPIC, 1);
        String server = "--bootstrap-server=" + trial.broker().address();
        List<String> command = trial.isKafkas()
                ? ClassPath.KAFKA.command(
                        List.of("-Xmx256m", "-XX:+UseG1GC"),
                        "org.apache.kafka.tools.TopicCommand",
                        List.of("--list", server))
                : List.of(Checkout.root().resolve("bin/brooklet").toString(), "topics", "list", server);
        var variables = Map.of(
                "BROOKLET_SKIP_BUILD", "1",
                "JAVA_HOME", System.getProperty("java.home"),
                "XDG_CACHE_HOME", CdsBrookletLauncher.cacheFolder());
        trial.usage().awaitIdle();
        double[] timesMs = new double[trial.scaled(RUNS)];
        for (int i = 0; i < timesMs.length; i++) {
            long startNanos = System.nanoTime();
            String listing = ToolRun.of(command, "", variables).outputOrThrow();
            timesMs[i] = (System.nanoTime() - startNanos) / 1e6;
            Counts.require(
                    "lines that name the topic",
                    1,
                    listing.lines().filter(line -> line.startsWith(TOPIC)).count());
        }
        return new Samples(timesMs);
    }
}
