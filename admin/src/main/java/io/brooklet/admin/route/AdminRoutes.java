package io.brooklet.admin.route;

import io.brooklet.admin.http.Route;
import io.brooklet.admin.operation.AdminOperations;
import java.util.List;
import java.util.stream.Stream;

/** The routes that every broker serves. */
public final class AdminRoutes {
    private AdminRoutes() {}

    public static List<Route> of(AdminOperations operations) {
        return Stream.of(
                        ConsoleFiles.routes(),
                        new BrokerRoutes(operations).all(),
                        new TopicRoutes(operations).all(),
                        new RecordRoutes(operations).all(),
                        new LogRoutes(operations).all(),
                        new GroupRoutes(operations).all())
                .flatMap(List::stream)
                .toList();
    }
}
