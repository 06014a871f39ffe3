package io.brooklet.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.brooklet.testkit.Brooklet;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class WithoutKafkaClientsTest {

    @WithBrooklet
    public static class Sample implements Runnable {
        @Test
        void test(Brooklet kafka) {
            assertThatExceptionOfType(ClassNotFoundException.class)
                    .isThrownBy(() -> Class.forName("org.apache.kafka.clients.admin.Admin"));
            kafka.write("orders", null, "tea");
            assertThat(kafka.read("orders")).hasSize(1);
        }

        @Override
        public void run() {
            Run.of(Sample.class).assertPassed(1);
        }
    }

    @Test
    void theBrokerAloneNeedsNoKafkaClients() throws Exception {
        var others = new ArrayList<URL>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (!Path.of(entry).getFileName().toString().startsWith("kafka-clients")) {
                others.add(Path.of(entry).toUri().toURL());
            }
        }
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try (var loader = new URLClassLoader(others.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            ((Runnable) loader.loadClass(Sample.class.getName())
                            .getConstructor()
                            .newInstance())
                    .run();
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }
}
