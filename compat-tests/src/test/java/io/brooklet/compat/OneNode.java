package io.brooklet.compat;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Marks what is true only of a broker that is alone, and so is left out with {@code -Dnodes=3}. */
@Retention(RetentionPolicy.RUNTIME)
@DisabledIfSystemProperty(named = "nodes", matches = "[2-9]")
@interface OneNode {}
