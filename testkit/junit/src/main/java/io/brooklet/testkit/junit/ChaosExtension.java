package io.brooklet.testkit.junit;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** The JUnit extension behind {@link ChaosTest}. It makes a run for each seed, and checks the findings when a run ends. */
final class ChaosExtension implements TestTemplateInvocationContextProvider, AfterEachCallback {

    static Optional<ChaosTest> annotationOf(ExtensionContext context) {
        return context.getTestMethod().flatMap(method -> AnnotationSupport.findAnnotation(method, ChaosTest.class));
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return annotationOf(context).isPresent();
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        if (BrokerOwner.of(context).isEmpty()) {
            throw new ExtensionConfigurationException(
                    "@ChaosTest has no broker: put @WithBrooklet on the test or on its class.");
        }
        return ChaosSeeds.of(annotationOf(context).orElseThrow(), context).mapToObj(SeededRun::new);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (context.getExecutionException().isPresent()) {
            return;
        }
        TestScope scope = TestScope.find(context).orElseThrow();
        if (!scope.isInjected()) {
            throw new ExtensionConfigurationException("This test met no chaos, since it did not use its own broker."
                    + " Take a Brooklet or a client as a parameter of the test or of a @BeforeEach method.");
        }
        if (annotationOf(context).orElseThrow().failOnFindings()) {
            scope.finishClients();
            scope.broker().assertNoFindings();
        }
    }

    private record SeededRun(long seed) implements TestTemplateInvocationContext {
        @Override
        public String getDisplayName(int invocationIndex) {
            return ChaosSeeds.nameOfRun(seed);
        }
    }
}
