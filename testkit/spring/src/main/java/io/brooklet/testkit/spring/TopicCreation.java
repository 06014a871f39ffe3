package io.brooklet.testkit.spring;

import io.brooklet.testkit.Brooklet;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Creates topics through a real client, since tests look for that client's exceptions among the results. */
final class TopicCreation {
    private TopicCreation() {}

    /** Each topic's failure by its name, or null for one that was created. */
    static Map<String, @Nullable Exception> run(Brooklet brooklet, List<NewTopic> topics, Duration limit) {
        var options = new CreateTopicsOptions().timeoutMs((int) Math.min(limit.toMillis(), Integer.MAX_VALUE));
        var results = new LinkedHashMap<String, @Nullable Exception>();
        try (Admin admin = Admin.create(brooklet.clientProperties())) {
            admin.createTopics(topics, options)
                    .values()
                    .forEach((name, result) -> results.put(name, failureOf(result)));
        }
        return results;
    }

    private static @Nullable Exception failureOf(Future<Void> result) {
        try {
            result.get();
            return null;
        } catch (ExecutionException e) {
            return e;
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
