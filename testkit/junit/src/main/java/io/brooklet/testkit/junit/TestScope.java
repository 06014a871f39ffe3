package io.brooklet.testkit.junit;

import io.brooklet.testkit.Brooklet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The broker and clients of one test or class. JUnit closes it when that ends, inner scopes first. */
@SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
final class TestScope implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(TestScope.class);

    private final ExtensionContext context;
    private final Brooklet broker;
    private final boolean ownsBroker;
    private final OptionalLong chaosSeed;
    private final Deque<InjectedClient> clients = new ArrayDeque<>();
    private boolean injected;
    private boolean reported;

    private TestScope(ExtensionContext context, Brooklet broker, boolean ownsBroker, OptionalLong chaosSeed) {
        this.context = context;
        this.broker = broker;
        this.ownsBroker = ownsBroker;
        this.chaosSeed = chaosSeed;
    }

    /** Starts the broker if need be. There is no scope where no annotation gives a broker. */
    static Optional<TestScope> open(ExtensionContext context) {
        return BrokerOwner.of(context).map(owner -> open(context, owner));
    }

    /** The scope that is open already, if one is. */
    static Optional<TestScope> find(ExtensionContext context) {
        return Optional.ofNullable(context.getStore(NAMESPACE).get(context.getUniqueId(), TestScope.class));
    }

    Brooklet broker() {
        return broker;
    }

    synchronized void markInjected() {
        injected = true;
    }

    /** Whether the broker or a client of it has been given as a parameter. */
    synchronized boolean isInjected() {
        return injected;
    }

    synchronized void closeLater(InjectedClient client) {
        clients.push(client);
    }

    /** Only the first failure is reported, since later ones usually follow from it. */
    synchronized void report(Throwable failure) {
        if (!reported && FailureReport.isFailure(failure)) {
            reported = true;
            ExtensionContext test = ChaosExtension.annotationOf(context)
                    .flatMap(run -> context.getParent())
                    .orElse(context);
            FailureReport.print(test.getDisplayName(), chaosSeed, failure, broker);
        }
    }

    /** Closes the clients ahead of the broker, so that it sees all that they do. */
    synchronized void finishClients() {
        withoutInterrupt(() -> closeClients(InjectedClient::finish));
    }

    @Override
    public synchronized void close() {
        withoutInterrupt(() -> {
            try (Brooklet owned = ownsBroker ? broker : null) {
                context.getExecutionException().ifPresent(this::report);
                boolean brokerKeepsRunning = owned == null && !clients.isEmpty() && broker.isRunning();
                closeClients(client -> client.close(brokerKeepsRunning));
            }
        });
    }

    /** A test may leave its thread interrupted, and Kafka's clients would then give up on closing. */
    private static void withoutInterrupt(Runnable work) {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A JUnit store also returns its ancestors' values, so each scope has its own key. */
    private static TestScope open(ExtensionContext context, BrokerOwner owner) {
        return find(context).orElseGet(() -> {
            boolean owns = owner.context().getUniqueId().equals(context.getUniqueId());
            OptionalLong chaosSeed = ChaosSeeds.of(owner);
            Brooklet broker = owns
                    ? AnnotationAttributes.builderOf(owner.annotation(), chaosSeed)
                            .start()
                    : open(owner.context(), owner).broker;
            var scope = new TestScope(context, broker, owns, chaosSeed);
            context.getStore(NAMESPACE).put(context.getUniqueId(), scope);
            return scope;
        });
    }

    private void closeClients(Consumer<InjectedClient> closer) {
        RuntimeException first = null;
        while (!clients.isEmpty()) {
            try {
                closer.accept(clients.pop());
            } catch (RuntimeException e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
