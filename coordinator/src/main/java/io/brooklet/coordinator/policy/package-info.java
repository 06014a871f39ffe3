/**
 * Who may connect, what they may do, and how fast: SCRAM credentials, ACLs and quotas.
 *
 * <p>They are records of the metadata log. The metadata machine keeps one {@link io.brooklet.coordinator.policy.SecurityPolicies} to decide
 * changes against, and the server another, of what has been committed, for the event loops to read.
 */
@NullMarked
package io.brooklet.coordinator.policy;

import org.jspecify.annotations.NullMarked;
