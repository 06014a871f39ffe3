package io.brooklet.cli;

import java.util.List;
import org.slf4j.LoggerFactory;

/** What a JVM runs while it records a class cache. See {@link io.brooklet.cli.training}. */
public final class TrainingMain {
    private TrainingMain() {}

    /** Takes {@code brokers} and two ready files, or {@code commands} and a broker's address. */
    public static void main(String[] args) {
        if (args[0].equals("brokers")) {
            LoggerFactory.getILoggerFactory(); // It would warn if two threads set it up at once.
            // With the test controls a broker has other buffers, and so loads other classes.
            new Thread(() -> startBroker(args[1], "brooklet.test.controls=false")).start();
            startBroker(args[2], "brooklet.test.controls=true");
        } else {
            System.exit(runCommands(args[1]));
        }
    }

    private static void startBroker(String readyFile, String setting) {
        Main.main(new String[] {
            "--ephemeral",
            "--exit-with-parent",
            "--port=0",
            "--override=brooklet.http.port=0",
            "--override=" + setting,
            "--ready-file=" + readyFile
        });
    }

    /** Standard input must have a line to produce. */
    private static int runCommands(String address) {
        for (String command : List.of(
                "topics create training",
                "topics list",
                "topics describe training",
                "produce training",
                "consume training --until-end",
                "consume training --group training --max-messages 1",
                "groups describe training",
                "kafka-topics --describe",
                "kafka-consumer-groups --list",
                "topics delete training")) {
            int status = Main.run(List.of((command + " --bootstrap-server " + address).split(" ")));
            if (status != Main.OK) {
                return status;
            }
        }
        return Main.OK;
    }
}
