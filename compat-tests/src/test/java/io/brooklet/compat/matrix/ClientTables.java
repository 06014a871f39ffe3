package io.brooklet.compat.matrix;

import io.brooklet.compat.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** The tables of {@code docs/clients.md}. */
final class ClientTables {
    private ClientTables() {}

    /** The first table under a heading: the line that names the columns, and then the rows. */
    static List<String> table(String heading) throws IOException {
        return Files.readAllLines(Checkout.root().resolve("docs/clients.md")).stream()
                .dropWhile(line -> !line.equals("## " + heading))
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .filter(line -> !line.startsWith("|--"))
                .toList();
    }

    static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }
}
