import io.brooklet.testkit.Brooklet;

/** Uses the embedded broker with no client. It never calls exit, so a thread that is left would keep its JVM alive. */
public class EmbeddedAlone {
    public static void main(String[] arguments) {
        try (var kafka = Brooklet.start()) {
            kafka.write("orders", "ada", "tea");
            System.out.println(
                    kafka.topics() + " " + kafka.read("orders").get(0).value());
        }
    }
}
