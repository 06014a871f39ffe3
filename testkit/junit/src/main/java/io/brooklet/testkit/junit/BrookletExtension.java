package io.brooklet.testkit.junit;

import io.brooklet.testkit.Brooklet;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * The JUnit extension behind {@link WithBrooklet}. It prints the broker's report on a failure, before cleanup methods
 * can change its state. A later failure is reported when the {@link TestScope} closes.
 */
final class BrookletExtension
        implements BeforeAllCallback,
                BeforeEachCallback,
                AfterTestExecutionCallback,
                LifecycleMethodExecutionExceptionHandler,
                InvocationInterceptor,
                ParameterResolver {

    /** Lets a constructor share its test's broker. JUnit calls this from 5.12 on. */
    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    /** The class's broker starts here, before its tests can run in parallel. */
    @Override
    public void beforeAll(ExtensionContext context) {
        TestScope.open(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        TestScope.open(context);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Brooklet.class || ClientKind.of(type).isPresent() || parameter.isAnnotated(ClientSettings.class);
    }

    @Override
    public Object resolveParameter(ParameterContext wanted, ExtensionContext context) {
        Parameter parameter = wanted.getParameter();
        Optional<ClientKind> kind = ClientKind.of(parameter.getType());
        Optional<ClientSettings> given = wanted.findAnnotation(ClientSettings.class);
        if (kind.isEmpty() && given.isPresent()) {
            throw new ParameterResolutionException(
                    "@ClientSettings is for Kafka's Admin, Producer and Consumer, not for "
                            + parameter.getType().getName() + ": remove it, or check the import.");
        }
        TestScope scope = TestScope.open(context).orElseThrow(() -> noBroker(parameter));
        scope.markInjected();
        if (kind.isEmpty()) {
            return scope.broker();
        }
        Map<String, Object> settings = scope.broker().clientProperties();
        given.ifPresent(texts -> settings.putAll(AnnotationAttributes.settingsOf("@ClientSettings", texts.value())));
        InjectedClient client = InjectedClient.open(kind.get(), genericTypeOf(wanted), settings);
        scope.closeLater(client);
        return client.instance();
    }

    @Override
    public void afterTestExecution(ExtensionContext context) {
        context.getExecutionException().ifPresent(failure -> report(context, failure));
    }

    @Override
    public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        report(context, failure);
        throw failure;
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        report(context, failure);
        throw failure;
    }

    @Override
    public <T> T interceptTestClassConstructor(
            Invocation<T> invocation, ReflectiveInvocationContext<Constructor<T>> constructor, ExtensionContext context)
            throws Throwable {
        try {
            return invocation.proceed();
        } catch (Throwable failure) {
            report(context, failure);
            throw failure;
        }
    }

    /** JUnit calls no callback when a dynamic test fails. */
    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> invocation, DynamicTestInvocationContext test, ExtensionContext context)
            throws Throwable {
        try {
            invocation.proceed();
        } catch (Throwable failure) {
            TestScope.open(context).ifPresent(scope -> scope.report(failure));
            throw failure;
        }
    }

    /** An inner class's constructor has the outer instance among its parameters, but not among their generic types. */
    private static Type genericTypeOf(ParameterContext parameter) {
        Executable executable = parameter.getDeclaringExecutable();
        Type[] types = executable.getGenericParameterTypes();
        return types[parameter.getIndex() - (executable.getParameterCount() - types.length)];
    }

    private static void report(ExtensionContext context, Throwable failure) {
        TestScope.find(context).ifPresent(scope -> scope.report(failure));
    }

    private static ParameterResolutionException noBroker(Parameter parameter) {
        return new ParameterResolutionException(
                "Each test has a broker of its own, so there is none for "
                        + parameter.getDeclaringExecutable().getName()
                        + ": move the parameter to a test or a @BeforeEach method, or put @WithBrooklet on the class without perMethod.");
    }
}
