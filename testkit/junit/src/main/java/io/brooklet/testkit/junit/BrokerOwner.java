package io.brooklet.testkit.junit;

import java.lang.reflect.Method;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** The test method or class whose lifetime a broker shares, and the annotation that configures the broker. */
record BrokerOwner(ExtensionContext context, WithBrooklet annotation) {

    /** The nearest annotation decides. A class has no owner if only its tests have brokers. */
    static Optional<BrokerOwner> of(ExtensionContext start) {
        ExtensionContext test = null;
        for (ExtensionContext each = start;
                each != null;
                each = each.getParent().orElse(null)) {
            boolean isMethod = each.getElement().orElse(null) instanceof Method;
            if (isMethod && test == null) {
                test = each;
            }
            WithBrooklet annotation = each.getElement()
                    .flatMap(element -> AnnotationSupport.findAnnotation(element, WithBrooklet.class))
                    .orElse(null);
            if (annotation == null) {
                continue;
            }
            if (isMethod && annotation.perMethod()) {
                throw new ExtensionConfigurationException(
                        "@WithBrooklet on a method always gives it a broker of its own: remove perMethod.");
            }
            boolean isPerTest = isMethod
                    || annotation.perMethod()
                    || (test != null && ChaosExtension.annotationOf(test).isPresent());
            return Optional.ofNullable(isPerTest ? test : wholeClass(each))
                    .map(context -> new BrokerOwner(context, annotation));
        }
        return Optional.empty();
    }

    /** Each run of a parameterized class has a context of its own, inside the one that {@code @BeforeAll} sees. */
    private static ExtensionContext wholeClass(ExtensionContext context) {
        return context.getParent()
                .filter(parent -> parent.getElement().equals(context.getElement()))
                .orElse(context);
    }
}
