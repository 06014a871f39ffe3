package io.brooklet.cli.client;

import io.brooklet.time.SharedThreadPool;
import java.lang.management.ManagementFactory;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.LoggerFactory;

/** Initializes the slowest parts of Kafka's client on another thread, while the command line is parsed. */
public final class ClientPreloader {
    private ClientPreloader() {}

    public static void start() {
        // SLF4J prints a warning if a second thread logs while the first is still setting it up.
        LoggerFactory.getILoggerFactory();
        SharedThreadPool.start("brooklet-preloader", ClientPreloader::load);
    }

    /** Every client registers itself with JMX, whatever its settings. */
    @SuppressWarnings("ReturnValueIgnored")
    private static void load() {
        AdminClientConfig.configNames();
        ManagementFactory.getPlatformMBeanServer();
        ApiKeys.values();
        Errors.values();
    }
}
