/**
 * Finds an application's mistakes in the requests that its clients send.
 *
 * <p>A finding states only what requests and logs prove. What has an innocent explanation as well is a suspicion. Every detector has a
 * bound on its memory, and forgetting makes it miss a finding, never make a false one.
 *
 * <p>The detectors are not thread-safe. {@link io.brooklet.harness.finding.FindingsRecorder} calls them under one lock, from the event
 * loops and the coordinator's thread. What needs to read a log is checked when the findings are asked for, outside that lock.
 */
@NullMarked
package io.brooklet.harness.finding;

import org.jspecify.annotations.NullMarked;
