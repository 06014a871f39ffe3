package io.brooklet.cli.boot;

import io.brooklet.cli.Main;

/** Checks the Java version, so that an old JVM prints advice instead of an {@link UnsupportedClassVersionError}. */
public final class JavaCheck {
    private static final int JAVA_17_CLASS_VERSION = 61;

    private JavaCheck() {}

    public static void main(String[] args) {
        String classVersion = System.getProperty("java.class.version");
        if (Integer.parseInt(classVersion.substring(0, classVersion.indexOf('.'))) < JAVA_17_CLASS_VERSION) {
            System.err.printf(
                    "brooklet: Java 17 or later is needed, and %s is Java %s: install a newer one, or point JAVA_HOME"
                            + " at one.%n",
                    System.getProperty("java.home"), System.getProperty("java.version"));
            System.exit(1);
        }
        Main.main(args);
    }
}
