/** Three nodes of Brooklet beside three of Kafka, all on this machine: throughput, memory, and the gap after a leader's death. */
@NullMarked
package io.brooklet.bench.cluster;

import org.jspecify.annotations.NullMarked;
