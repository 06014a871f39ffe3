import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.internals.Exit;

/**
 * Runs Kafka's tools one after another in this JVM, which saves a start for each. A line of input holds a tool's standard input, its
 * main class and its arguments. A line of output holds its exit code, output and errors. Commas part them, and text is in Base64.
 */
public final class KafkaTools {
    private static final class Exited extends Error {}

    private KafkaTools() {}

    public static void main(String[] unused) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream replies = System.out;
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<byte[]> fields = Stream.of(line.split(",", -1))
                    .map(Base64.getDecoder()::decode)
                    .toList();
            var output = new ByteArrayOutputStream();
            var errors = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(fields.get(0)));
            System.setOut(new PrintStream(output, true, UTF_8));
            System.setErr(new PrintStream(errors, true, UTF_8));
            int exitCode = run(
                    new String(fields.get(1), UTF_8),
                    fields.stream().skip(2).map(each -> new String(each, UTF_8)).toArray(String[]::new));
            Base64.Encoder base64 = Base64.getEncoder();
            replies.println(exitCode + "," + base64.encodeToString(output.toByteArray()) + ","
                    + base64.encodeToString(errors.toByteArray()));
        }
        Runtime.getRuntime().halt(0);
    }

    /** The first exit counts, since a tool may catch what stands for it and exit again. */
    private static int run(String mainClass, String[] arguments) throws ReflectiveOperationException {
        var exitCode = new CompletableFuture<Integer>();
        var hooks = new ArrayList<Runnable>();
        Exit.setShutdownHookAdder((name, hook) -> hooks.add(hook));
        Exit.setExitProcedure((code, message) -> {
            exitCode.complete(code);
            throw new Exited();
        });
        try {
            Class.forName(mainClass).getMethod("main", String[].class).invoke(null, (Object) arguments);
        } catch (InvocationTargetException e) {
            if (exitCode.complete(1)) {
                e.getCause().printStackTrace();
            }
        }
        hooks.forEach(Runnable::run);
        return exitCode.getNow(0);
    }
}
