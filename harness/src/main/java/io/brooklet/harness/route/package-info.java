/**
 * The HTTP routes of the test controls, which are served only with {@code brooklet.test.controls=true}. They run on the router's threads.
 */
@NullMarked
package io.brooklet.harness.route;

import org.jspecify.annotations.NullMarked;
