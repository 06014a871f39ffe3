/** The APIs that authenticate, and those that manage ACLs, credentials and quotas. Changes are decided on the coordinators' thread. */
@NullMarked
package io.brooklet.broker.api.security;

import org.jspecify.annotations.NullMarked;
