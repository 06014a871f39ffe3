/**
 * Stand-ins for the five scripts of Kafka's that health checks and set-up steps run in a container. Each takes the
 * script's options and prints what it prints, and does the work through {@link io.brooklet.cli.client}. A failure is told in
 * Brooklet's words, and exits with 1 even if only a part of the work failed.
 */
@NullMarked
package io.brooklet.cli.client.script;

import org.jspecify.annotations.NullMarked;
