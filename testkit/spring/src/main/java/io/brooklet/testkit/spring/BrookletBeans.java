package io.brooklet.testkit.spring;

import io.brooklet.testkit.Brooklet;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.PropertySource;
import org.springframework.kafka.test.EmbeddedKafkaBroker;

/** Adds Brooklet's beans to a context that has an embedded broker, each unless the application has one of its type. */
final class BrookletBeans implements BeanFactoryPostProcessor {
    // Not "brooklet", which an application's own bean could well be called.
    static final String CONTROLS = "embeddedBrooklet";
    static final String REGISTRY_URL = "brooklet.schema.registry.url";

    /** Asked as late as possible, because a broker that is the test's own bean starts among the others. */
    private final Supplier<@Nullable Object> broker;

    private BrookletBeans(Supplier<@Nullable Object> broker) {
        this.broker = broker;
    }

    static void addTo(ConfigurableApplicationContext context) {
        context.addBeanFactoryPostProcessor(factory -> {
            Supplier<@Nullable Object> broker = brokerOf(factory);
            if (broker != null) {
                var beans = new BrookletBeans(broker);
                context.getEnvironment().getPropertySources().addLast(beans.registryUrl());
                // As a bean it runs after the other post-processors, and so sees the test's mock beans.
                factory.registerSingleton(BrookletBeans.class.getName(), beans);
            }
        });
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory factory) {
        offer(factory, CONTROLS, Brooklet.class, this::brooklet);
        offer(factory, "brookletClock", Clock.class, () -> brooklet().clock());
        if (SpringRequirements.hasClass("org/springframework/kafka/retrytopic/RetryTopicComponentFactory")) {
            RetryTopicComponents.offer(factory, this::brooklet);
        }
        factory.registerSingleton(
                BeforeListeners.class.getName(), new BeforeListeners(broker, brooklet -> prepare(brooklet, factory)));
    }

    private static void prepare(Brooklet brooklet, ConfigurableListableBeanFactory factory) {
        if (SpringRequirements.hasClass("org/springframework/kafka/listener/MessageListenerContainer")) {
            new ListenerShortcuts(factory, brooklet).addToAll();
        }
        // Resets keep what the application has created: its NewTopic beans, its retry topics, and any that a bean made.
        brooklet.topics().keySet().forEach(brooklet::keepTopic);
    }

    private Brooklet brooklet() {
        return BrookletKafkaBroker.brookletOf(broker.get());
    }

    /** The registry's port opens only if the property is read. */
    private PropertySource<?> registryUrl() {
        return new PropertySource<>(REGISTRY_URL) {
            @Override
            public @Nullable Object getProperty(String property) {
                return property.equals(REGISTRY_URL) ? brooklet().schemaRegistryUrl() : null;
            }
        };
    }

    private static @Nullable Supplier<@Nullable Object> brokerOf(ConfigurableListableBeanFactory factory) {
        List<String> names = List.of(factory.getBeanNamesForType(EmbeddedKafkaBroker.class, true, false));
        if (names.isEmpty()) {
            BrookletKafkaBroker global = BrookletKafkaBroker.global();
            return global == null ? null : () -> global;
        }
        if (names.contains(EmbeddedKafkaBroker.BEAN_NAME)) {
            return () -> factory.getBean(EmbeddedKafkaBroker.BEAN_NAME);
        }
        return names.size() == 1 ? () -> factory.getBean(names.get(0)) : null;
    }

    static <T> void offer(ConfigurableListableBeanFactory factory, String name, Class<T> type, Supplier<T> instance) {
        if (factory.containsLocalBean(name)
                || BeanFactoryUtils.beanNamesForTypeIncludingAncestors(factory, type, true, false).length > 0) {
            return;
        }
        var definition = new RootBeanDefinition(type, instance);
        definition.setLazyInit(true);
        // The broker's owner closes it, and a global one outlives the context.
        definition.setDestroyMethodName("");
        ((BeanDefinitionRegistry) factory).registerBeanDefinition(name, definition);
    }
}
