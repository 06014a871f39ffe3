package io.brooklet.cli.bundle;

import io.brooklet.cli.training.TrainingBroker;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/**
 * The program that writes {@code runtime} and {@code lib} into a folder, from the jars that it is run from.
 *
 * @param forImage whether it will stay on a disk as it is written. Its classes are then compressed, and it has an ahead-of-time
 *     cache. Otherwise it is a third smaller once it is in an archive, and does not depend on its jars' modification times
 */
record Bundle(Jdk jdk, Path folder, boolean forImage) {
    private static final List<String> MODULES = List.of(
            "java.base",
            "java.logging",
            "java.naming",
            "java.security.jgss",
            "java.security.sasl",
            "java.xml",
            "jdk.crypto.ec",
            "jdk.management",
            "jdk.net",
            "jdk.unsupported",
            // For what people put in KAFKA_OPTS: agents such as Prometheus's, and remote JMX.
            "java.instrument",
            "jdk.httpserver",
            "jdk.management.agent");

    /**
     * bin/brooklet gives the reasons for a small heap and the serial collector. The last two options make that collector
     * a default, since the JVM would refuse one that a user names beside it, and keep the optimizing compiler.
     */
    private static final String JVM_OPTIONS =
            "-Xms16m -Xmn8m -XX:-UsePerfData -XX:+NeverActAsServerClassMachine -XX:+TieredCompilation";

    public static void main(String[] args) throws InterruptedException, ExecutionException, URISyntaxException {
        boolean forImage = args.length == 2 && args[0].equals("--image");
        if (!forImage && (args.length != 1 || args[0].startsWith("-"))) {
            System.err.println("Usage: Bundle [--image] FOLDER");
            System.exit(2);
        }
        Path ownJar = Path.of(
                Bundle.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String named = System.getenv("BUNDLE_JDK");
        try {
            Jdk jdk = Jdk.choose(
                    named == null || named.isEmpty() ? null : Path.of(named), Path.of(System.getProperty("java.home")));
            new Bundle(jdk, Path.of(args[args.length - 1]).toAbsolutePath(), forImage).write(ownJar);
        } catch (IOException e) {
            System.err.println("The bundle was not made: " + e);
            System.exit(1);
        }
    }

    private void write(Path ownJar) throws IOException, InterruptedException, ExecutionException {
        System.err.println("Bundling Java " + jdk.release() + ", from " + jdk.home() + ".");
        linkRuntime();
        copyJars(ownJar.resolveSibling(""));
        archiveClasses(folder.resolve("lib").resolve(ownJar.getFileName()));
    }

    private void linkRuntime() throws IOException, InterruptedException {
        Path runtime = folder.resolve("runtime");
        var jlink = new ArrayList<>(List.of(
                jdk.home().resolve("bin/jlink").toString(),
                "--add-modules=" + String.join(",", MODULES),
                "--add-options=" + JVM_OPTIONS,
                "--strip-java-debug-attributes",
                "--no-header-files",
                "--no-man-pages",
                "--output=" + runtime));
        if (forImage) {
            jlink.add(jdk.release() < 21 ? "--compress=2" : "--compress=zip-9");
        }
        run(jlink, Redirect.INHERIT);
        // jlink links each module's licence to one copy, and neither wheels nor npm's tarballs can hold a link.
        for (Path file : filesIn(runtime)) {
            if (Files.isSymbolicLink(file)) {
                Files.copy(file.toRealPath(), file, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private void copyJars(Path lib) throws IOException {
        var repacker = new JarRepacker(System.getProperty("os.name"), System.getProperty("os.arch"), forImage);
        for (Path file : filesIn(lib)) {
            Path copy = folder.resolve("lib").resolve(lib.relativize(file));
            if (Files.isDirectory(file)) {
                Files.createDirectory(copy.normalize());
            } else {
                repacker.repack(file, copy);
            }
        }
    }

    /**
     * Makes the runtime's default class data sharing archive, of the JDK's classes that a broker loads. It has none of
     * Brooklet's own, since the JVM would then refuse all of it once pip or npm had changed a jar's modification time.
     */
    private void archiveClasses(Path jar) throws IOException, InterruptedException, ExecutionException {
        Path java = folder.resolve("runtime/bin/java");
        Path scratch = Files.createTempDirectory("brooklet-bundle");
        try {
            var training = new TrainingBroker(java, List.of(), jar, scratch);
            Path classList = training.listClasses().broker();
            // It warns of each class that is not the JDK's.
            run(
                    List.of(java.toString(), "-Xshare:dump", "-XX:SharedClassListFile=" + classList, "-cp", ""),
                    Redirect.DISCARD);
            run(List.of(java.toString(), "-Xshare:on", "-jar", jar.toString(), "--version"), Redirect.INHERIT);
            if (forImage) {
                training.recordAheadOfTime(folder.resolve("runtime/broker.aot"));
            }
        } finally {
            for (Path file :
                    filesIn(scratch).stream().sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private static List<Path> filesIn(Path top) throws IOException {
        try (Stream<Path> tree = Files.walk(top)) {
            return tree.toList();
        }
    }

    private static void run(List<String> command, Redirect output) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output)
                .start();
        if (process.waitFor() != 0) {
            throw new IOException("This exited with " + process.exitValue() + ": " + String.join(" ", command));
        }
    }
}
