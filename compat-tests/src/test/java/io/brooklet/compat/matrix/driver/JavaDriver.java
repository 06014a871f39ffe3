package io.brooklet.compat.matrix.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Drives whichever kafka-clients is on the class path. It is compiled once, against the newest, so it asks for the
 * version before it calls what an older one may lack, and calls by reflection what the newest has dropped.
 */
public final class JavaDriver {
    private JavaDriver() {}

    public static void main(String[] arguments) throws IOException {
        Set<String> givenUp = new HashSet<>();
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            Step step = Step.parse(line);
            if (!givenUp.contains(step.get("feature")) && !take(step)) {
                givenUp.add(step.get("feature"));
            }
        }
    }

    private static boolean take(Step step) {
        try {
            resultsOf(step).forEach(result -> say(step, "saw", result));
            say(step, "done", step.get("do"));
            return true;
        } catch (Release.Lacks lack) {
            say(step, "lacks", lack.getMessage());
        } catch (Exception | LinkageError failure) {
            failure.printStackTrace();
            // An idempotent producer may throw for its state, with the refusal as the cause.
            say(step, "failed", failure.getCause() == null ? failure : failure + ", caused by " + failure.getCause());
        }
        return false;
    }

    private static List<?> resultsOf(Step step) throws Exception {
        return switch (step.get("do")) {
            case "version" -> List.of(Release.VERSION);
            case "produce" -> RecordCalls.produce(step);
            case "transact" -> RecordCalls.transact(step);
            case "consume" -> RecordCalls.consume(step);
            case "join" -> RecordCalls.join(step);
            case "lookup" -> RecordCalls.lookup(step);
            default -> {
                Release.require(0, 11);
                yield AdminCalls.call(step);
            }
        };
    }

    private static void say(Step step, String kind, Object text) {
        System.out.println("@" + step.get("feature") + "\t" + kind + "\t" + text);
    }
}
