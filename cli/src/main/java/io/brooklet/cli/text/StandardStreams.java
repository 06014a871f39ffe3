package io.brooklet.cli.text;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/**
 * A command's standard streams, and whether its input and output are terminals, pipes or files.
 *
 * @param pipeClosed whether the output is known to be a pipe that its reader has closed
 */
public record StandardStreams(
        InputStream in, Kind source, OutputStream out, Kind sink, OutputStream err, BooleanSupplier pipeClosed) {
    private static final int TYPE_SHIFT = 12;
    private static final int FIFO = 1;
    private static final int CHARACTER_DEVICE = 2;
    private static final int SOCKET = 12;

    /** What a stream is connected to. */
    public enum Kind {
        TERMINAL,
        PIPE,
        FILE
    }

    /** Uses the file descriptors directly, because {@code System.out} swallows broken-pipe errors. */
    public static StandardStreams standard() {
        Kind sink = kindOf("/dev/fd/1");
        return new StandardStreams(
                new FileInputStream(FileDescriptor.in),
                kindOf("/dev/fd/0"),
                new FileOutputStream(FileDescriptor.out),
                sink,
                new FileOutputStream(FileDescriptor.err),
                sink == Kind.PIPE ? new BrokenPipeDetector() : () -> false);
    }

    /** Asks the file system first, since Java has no console once input is redirected, wherever the output goes. */
    private static Kind kindOf(String descriptor) {
        try {
            Path path = Path.of(descriptor);
            return switch ((Integer) Files.getAttribute(path, "unix:mode") >> TYPE_SHIFT) {
                case CHARACTER_DEVICE -> Files.isSameFile(path, Path.of("/dev/null")) ? Kind.FILE : Kind.TERMINAL;
                case FIFO, SOCKET -> Kind.PIPE;
                default -> Kind.FILE;
            };
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException notUnix) {
            return hasConsole() ? Kind.TERMINAL : Kind.FILE;
        }
    }

    /** From Java 22 a console need not be a terminal, and has a method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
