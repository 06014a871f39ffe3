/**
 * SCRAM credentials, ACLs and client quotas, and their records in the metadata log.
 *
 * <p>The metadata state machine keeps one {@link io.brooklet.coordinator.policy.SecurityPolicies} to validate changes
 * against. The broker keeps another, with only committed changes, for the event loops to read.
 */
@NullMarked
package io.brooklet.coordinator.policy;

import org.jspecify.annotations.NullMarked;
