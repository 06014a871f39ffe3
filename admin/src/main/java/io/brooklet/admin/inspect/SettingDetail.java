package io.brooklet.admin.inspect;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SettingValue;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.Topic;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A topic setting's value, for the admin API.
 *
 * @param own whether it was set on the topic, and is not the broker's default
 */
public record SettingDetail(String name, @Nullable String value, boolean own, String allowed, String documentation) {
    public static List<SettingDetail> of(Topic topic, BrokerSettings broker) {
        return new TopicSettings(topic.settings(), broker)
                .describe().stream()
                        .map(each -> new SettingDetail(
                                each.setting().name(),
                                each.value(),
                                each.source() == SettingValue.Source.TOPIC,
                                each.setting().type().allowed(),
                                each.setting().documentation()))
                        .sorted(Comparator.comparing(SettingDetail::name))
                        .toList();
    }
}
