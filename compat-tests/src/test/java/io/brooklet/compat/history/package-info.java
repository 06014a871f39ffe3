/**
 * Runs transactions through the real client while the broker is killed and connections are cut, and checks what the
 * clients saw.
 *
 * <p>A {@link Workload} of writers, copiers and readers, each on its own thread, reaches the broker only through a
 * {@link Proxy}. Every record holds a number that no other has, so a {@link History} can say who wrote what was read.
 * The {@link Checker} is a pure function of that history.
 *
 * <p>A seed fixes each thread's choices but not how the threads interleave, so a failed run keeps its history and the
 * broker's files.
 */
package io.brooklet.compat.history;
