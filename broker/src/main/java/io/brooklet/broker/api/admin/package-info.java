/**
 * The APIs that change or describe topics and their settings. Each item of a request succeeds or is refused
 * alone. Changes are decided on the coordinators' thread.
 */
@NullMarked
package io.brooklet.broker.api.admin;

import org.jspecify.annotations.NullMarked;
