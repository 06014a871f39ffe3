package io.brooklet.testkit.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Settings for a client that {@link WithBrooklet} injects. They override its defaults. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.ANNOTATION_TYPE})
public @interface ClientSettings {
    /** Each is {@code "key=value"}, such as {@code "group.id=billing"}. */
    String[] value();
}
