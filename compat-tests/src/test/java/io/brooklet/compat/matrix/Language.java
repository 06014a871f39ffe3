package io.brooklet.compat.matrix;

import io.brooklet.compat.harness.Checkout;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** What a driver is written in. */
enum Language {
    JAVA,
    PYTHON,
    GO,
    NODE;

    /** Installs this language's clients. Maven has already resolved those for Java. */
    void install() throws Exception {
        if (this != JAVA) {
            String installer = Checkout.root()
                    .resolve("compat-tests/src/test/clients/install")
                    .toString();
            Programs.run("install " + folder(), List.of("bash", installer, folder()), Duration.ofMinutes(15));
        }
    }

    String installed(String file) {
        return Checkout.built("compat-tests/target/clients/" + folder() + "/" + file)
                .toString();
    }

    private String folder() {
        return name().toLowerCase(Locale.ROOT);
    }
}
