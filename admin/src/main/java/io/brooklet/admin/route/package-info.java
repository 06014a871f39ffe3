/**
 * The HTTP routes that every broker serves: the admin API, the metrics, the health check and the console's files.
 *
 * <p>{@code admin/openapi.yaml} describes them, and is public API. They run on the router's threads.
 */
@NullMarked
package io.brooklet.admin.route;

import org.jspecify.annotations.NullMarked;
