package io.brooklet.compat;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks a scenario class that finds each partition's leader and each coordinator, as clients do. With {@code -Dnodes=3}, every
 * node then leads some of them. Its raw requests must each be one call, about one partition or one group.
 */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@interface SpreadLeaders {}
