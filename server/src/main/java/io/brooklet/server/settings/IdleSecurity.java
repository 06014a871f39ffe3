package io.brooklet.server.settings;

import static java.util.Objects.requireNonNull;

import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds security settings that guard nothing, since whoever wrote them believes that they do. */
final class IdleSecurity {
    private IdleSecurity() {}

    /** One for a listener that does not exist is refused: the listener that was meant would be left with less. */
    static void check(BrokerSettings settings, Collection<GivenSetting> given, Consumer<String> warnings) {
        var idle = new ArrayList<String>();
        List<Listener> listeners = null;
        for (GivenSetting each : given) {
            String name = each.name();
            boolean prefixed = name.startsWith(ListenerSettings.PREFIX);
            if (BrokerSettings.named(name) == null
                    || !(prefixed
                            || name.startsWith("ssl.")
                            || name.contains("sasl.")
                            || name.equals(SecuritySetting.MAX_REAUTH_MS.key()))) {
                continue;
            }
            listeners = listeners != null ? listeners : listenersOf(settings);
            List<Listener> concerned = prefixed ? namedBy(each, listeners, settings) : listeners;
            if (concerned.stream().noneMatch(one -> uses(one, name, settings))) {
                idle.add(name);
            }
        }
        if (!idle.isEmpty()) {
            warnings.accept(
                    "These have no effect, because no listener that they apply to has their protocol or mechanism: "
                            + String.join(", ", idle) + ".");
        }
        for (BrokerSetting setting : List.of(BrokerSetting.SUPER_USERS, BrokerSetting.ALLOW_IF_NO_ACL)) {
            if (settings.isGiven(setting)
                    && requireNonNull(settings.text(BrokerSetting.AUTHORIZER)).isEmpty()) {
                warnings.accept(setting.key()
                        + " has no effect: without authorizer.class.name, every client may do everything.");
            }
        }
    }

    private static boolean uses(Listener listener, String name, BrokerSettings settings) {
        if (name.endsWith(SecuritySetting.ENDPOINT_IDENTIFICATION.key())) {
            return settings.isCluster()
                    && listener.protocol().hasTls()
                    && listener.equals(Voters.of(settings).listener());
        }
        boolean forTls = requireNonNull(BrokerSettings.named(name)).name().startsWith("ssl.");
        return forTls ? listener.protocol().hasTls() : offers(listener, name, settings);
    }

    private static List<Listener> listenersOf(BrokerSettings settings) {
        var listeners = new ArrayList<>(Listener.allOf(settings));
        if (settings.isCluster()) {
            listeners.add(Voters.of(settings).listener());
        }
        return listeners;
    }

    private static boolean offers(Listener listener, String name, BrokerSettings settings) {
        List<String> enabled = new ListenerSettings(settings, listener.name(), "").list(SecuritySetting.MECHANISMS);
        String rest = name.replaceFirst("^listener\\.name\\.[^.]+", "").toUpperCase(Locale.ROOT);
        return listener.protocol().hasSasl()
                && Stream.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER")
                        .allMatch(each -> enabled.contains(each) || !rest.contains("." + each + "."));
    }

    private static List<Listener> namedBy(GivenSetting setting, List<Listener> listeners, BrokerSettings settings) {
        int start = ListenerSettings.PREFIX.length();
        String wanted = setting.name().substring(start, setting.name().indexOf('.', start));
        List<Listener> named = listeners.stream()
                .filter(each -> each.name().toLowerCase(Locale.ROOT).equals(wanted))
                .toList();
        if (named.isEmpty()
                && settings.list(BrokerSetting.CONTROLLER_LISTENER_NAMES).stream()
                        .noneMatch(wanted::equalsIgnoreCase)) {
            throw new SettingException(Printable.of(setting.name()) + " (" + setting.origin()
                    + ") is for no listener: write a name from listeners there, in lower case.");
        }
        return named;
    }
}
