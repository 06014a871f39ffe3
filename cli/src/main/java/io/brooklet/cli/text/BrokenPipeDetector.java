package io.brooklet.cli.text;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.function.BooleanSupplier;
import jdk.nio.Channels;

/**
 * Tells whether the reader of standard output's pipe has gone, without writing to it, so that {@code consume | head}
 * ends on a quiet topic. That needs Linux. Elsewhere the next write finds it out.
 */
final class BrokenPipeDetector implements BooleanSupplier, Channels.SelectableChannelCloser {
    private boolean started;
    private volatile boolean readerLeft;

    @Override
    public boolean getAsBoolean() {
        if (!started) {
            started = true;
            var thread = new Thread(() -> readerLeft = awaitReadersEnd(), "brooklet-pipe-watch");
            thread.setDaemon(true);
            thread.start();
        }
        return readerLeft;
    }

    /** Opens the pipe afresh, because a selector needs it not to block, and standard output must go on blocking. */
    private boolean awaitReadersEnd() {
        try (var pipe = new FileOutputStream("/proc/self/fd/1", /* append= */ true);
                Selector selector = Selector.open()) {
            // The end that is written to never has anything to read, so only an error selects it.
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
