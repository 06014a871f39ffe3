package io.brooklet.cli.logging;

import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Plugs {@link ConsoleLogger} into SLF4J. {@code -Dbrooklet.debug=true} shows Brooklet's debug lines too. */
public final class ConsoleLogging implements SLF4JServiceProvider, ILoggerFactory {
    private final Logger ours = new ConsoleLogger(Boolean.getBoolean("brooklet.debug") ? Level.DEBUG : Level.INFO);
    private final Logger libraries = new ConsoleLogger(Level.WARN);
    private final Logger raft = new ConsoleLogger(Level.ERROR);

    @Override
    public Logger getLogger(String name) {
        if (name.startsWith("org.apache.kafka.")) {
            // The client commands report failures in their own words.
            return NOPLogger.NOP_LOGGER;
        }
        if (name.startsWith("org.apache.ratis.") && !Boolean.getBoolean("brooklet.debug")) {
            // Ratis logs a stack trace for every request to a node that is down. The cluster logs what matters itself.
            return raft;
        }
        return name.startsWith("io.brooklet.") ? ours : libraries;
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return this;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return new BasicMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {
        // There is nothing to configure.
    }
}
