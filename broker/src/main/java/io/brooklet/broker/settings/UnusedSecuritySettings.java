package io.brooklet.broker.settings;

import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Finds TLS and SASL settings that apply to no listener in use, since whoever wrote them believes that they do. */
final class UnusedSecuritySettings {
    private UnusedSecuritySettings() {}

    /**
     * A setting for a listener that does not exist is rejected if the listener that was meant could be left less
     * protected.
     */
    static void check(
            BrokerSettings settings,
            List<Listener> listeners,
            Collection<GivenSetting> given,
            Consumer<String> warnings) {
        var idle = new ArrayList<String>();
        for (GivenSetting each : given) {
            ScopedName name = ScopedName.of(each.name());
            List<Listener> named = listeners.stream()
                    .filter(one -> name.listener().isEmpty()
                            || name.listener().equals(one.name().toLowerCase(Locale.ROOT)))
                    .toList();
            if (named.isEmpty() && new SecurityRules(settings).isWeakenedWithout(name, each.value())) {
                throw new SettingException(Printable.of(each.name()) + " (" + each.origin()
                        + ") is for no listener: write a name from listeners there, in lower case.");
            }
            if (named.stream().noneMatch(one -> uses(one, name, settings))) {
                idle.add(each.name());
            }
        }
        if (!idle.isEmpty()) {
            warnings.accept(
                    "These have no effect, because no listener that they apply to has their protocol or mechanism: "
                            + String.join(", ", idle) + ".");
        }
    }

    private static boolean uses(Listener listener, ScopedName name, BrokerSettings settings) {
        if (name.setting().equals(SecuritySetting.ENDPOINT_IDENTIFICATION.key())) {
            return settings.isCluster()
                    && listener.protocol().hasTls()
                    && listener.equals(QuorumVoters.of(settings).listener());
        }
        if (name.setting().startsWith("ssl.")) {
            return listener.protocol().hasTls();
        }
        String mechanism = name.setting().contains("sasl.oauthbearer.") ? "OAUTHBEARER" : name.mechanism();
        return listener.protocol().hasSasl()
                && (mechanism.isEmpty()
                        || new ListenerSettings(settings, listener.name(), "")
                                .mechanisms()
                                .contains(mechanism));
    }
}
