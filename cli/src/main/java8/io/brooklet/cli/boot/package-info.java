/** The entry point of the jars. It alone is compiled for Java 8, so that a Java too old for the rest can run it. */
package io.brooklet.cli.boot;
