package io.brooklet.testkit.spring;

import io.brooklet.testkit.Brooklet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.kafka.listener.MessageListenerContainer;

/**
 * Gives a context's listener containers the shorter waits of {@link Brooklet#clientProperties(Map)}, before they start.
 *
 * <p>It leaves their consumer factories alone, since a listener may override the group protocol, and only the classic one
 * takes a heartbeat interval.
 */
record ListenerShortcuts(ConfigurableListableBeanFactory beans, Brooklet brooklet) {
    void addToAll() {
        var containers = new ArrayList<>(existing(MessageListenerContainer.class));
        existing(KafkaListenerEndpointRegistry.class).forEach(each -> containers.addAll(each.getListenerContainers()));
        for (MessageListenerContainer container : containers) {
            if (container instanceof AbstractMessageListenerContainer<?, ?>
                    && new DirectFieldAccessor(container).getPropertyValue("consumerFactory")
                            instanceof DefaultKafkaConsumerFactory<?, ?> factory) {
                addTo(container, factory.getConfigurationProperties());
            }
        }
    }

    /** The containers of one factory may share their overrides, so each gets a copy. */
    private void addTo(MessageListenerContainer container, Map<String, Object> ofFactory) {
        Properties given = container.getContainerProperties().getKafkaConsumerProperties();
        var overrides = new Properties();
        given.stringPropertyNames().forEach(name -> overrides.put(name, given.getProperty(name)));
        overrides.putAll(given);
        var own = new HashMap<>(ofFactory);
        overrides.forEach((name, value) -> own.put(name.toString(), value));
        own.putIfAbsent("group.protocol", "classic");
        Map<String, Object> shortcuts = brooklet.clientProperties(own);
        shortcuts.keySet().removeAll(own.keySet());
        shortcuts.keySet().removeAll(brooklet.clientProperties().keySet());
        shortcuts.forEach((name, value) -> overrides.put(name, value.toString()));
        container.getContainerProperties().setKafkaConsumerProperties(overrides);
    }

    /** Lazy beans and prototypes are not created. */
    private <T> List<T> existing(Class<T> type) {
        return Stream.of(beans.getBeanNamesForType(type, false, false))
                .map(beans::getSingleton)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
