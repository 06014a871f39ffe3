/**
 * The benchmark's workloads, and the broker process that they run against. They use the Java client, or raw sockets
 * where that client would be the bottleneck. A workload that fails its own checks ends the benchmark with an exception.
 */
@NullMarked
package io.brooklet.bench.trial;

import org.jspecify.annotations.NullMarked;
