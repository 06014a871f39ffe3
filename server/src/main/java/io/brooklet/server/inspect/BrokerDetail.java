package io.brooklet.server.inspect;

import io.brooklet.server.node.Host;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import java.nio.file.Path;
import java.util.List;

/** Where a broker is. {@code timestamp} is its present time, for a caller whose clock differs. */
public record BrokerDetail(
        int nodeId, List<Address> listeners, List<String> dataFolders, boolean ephemeral, long timestamp) {
    /** A listener, and the address that its clients are told. */
    public record Address(String name, String protocol, String address) {}

    public static BrokerDetail of(Host host) {
        BrokerSettings settings = host.plan().settings();
        return new BrokerDetail(
                settings.nodeId(),
                host.listeners().stream()
                        .map(each -> new Address(
                                each.name(),
                                each.protocol().name(),
                                each.advertised().toString()))
                        .toList(),
                host.dataFolders().stream().map(Path::toString).toList(),
                settings.flag(BrokerSetting.EPHEMERAL),
                host.clock().wallMs());
    }
}
