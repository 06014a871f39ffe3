package io.brooklet.cli.text;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.function.BooleanSupplier;
import jdk.nio.Channels;

/**
 * Detects that standard output's pipe has been closed, without writing to it, so that {@code consume | head} ends on an
 * idle topic. This needs Linux. Elsewhere, the next write detects it.
 */
final class BrokenPipeDetector implements BooleanSupplier, Channels.SelectableChannelCloser {
    private boolean started;
    private volatile boolean pipeClosed;

    @Override
    public boolean getAsBoolean() {
        if (!started) {
            started = true;
            var thread = new Thread(() -> pipeClosed = awaitPipeClosed(), "brooklet-pipe-watch");
            thread.setDaemon(true);
            thread.start();
        }
        return pipeClosed;
    }

    /** Reopens the pipe, because a selector needs non-blocking mode and standard output must stay blocking. */
    private boolean awaitPipeClosed() {
        try (var pipe = new FileOutputStream("/proc/self/fd/1", /* append= */ true);
                Selector selector = Selector.open()) {
            // The write end is never readable, so only an error selects it.
            Channels.readWriteSelectableChannel(pipe.getFD(), this)
                    .configureBlocking(false)
                    .register(selector, SelectionKey.OP_READ);
            return selector.select() > 0;
        } catch (IOException | UnsupportedOperationException cannotWatch) {
            return false;
        }
    }

    @Override
    public void implCloseChannel(SelectableChannel channel) {
        // The stream owns the descriptor.
    }

    @Override
    public void implReleaseChannel(SelectableChannel channel) {
        // The stream owns the descriptor.
    }
}
