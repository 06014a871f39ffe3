package io.brooklet.cluster.peer;

import io.brooklet.coordinator.policy.Policies;
import io.brooklet.server.sasl.Mechanism;
import io.brooklet.server.sasl.Users;
import io.brooklet.server.security.Authorizer;
import io.brooklet.server.security.Session;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.Listener;
import io.brooklet.server.settings.ListenerSettings;
import io.brooklet.server.settings.SecurityProtocol;
import io.brooklet.server.settings.SecuritySetting;
import io.brooklet.server.tls.Tls;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** The controller listener's security, for both ends of a link. A node shows the same key or password that it would accept. */
final class LinkSecurity {
    private static final String PLAIN = "PLAIN";

    private final @Nullable Tls tls;
    private final @Nullable String identification;
    private final @Nullable Mechanism passwords;
    private final Bytes credentials;
    private final @Nullable Set<String> allowedUsers;

    /** Throws {@link SettingException} for settings that it cannot honour. */
    LinkSecurity(BrokerSettings broker, Listener listener, Clock clock) {
        var settings = new ListenerSettings(broker, listener.name(), "");
        boolean hasSasl = listener.protocol().hasSasl();
        tls = listener.protocol().hasTls() ? new Tls(settings, hasSasl) : null;
        identification = settings.text(SecuritySetting.ENDPOINT_IDENTIFICATION);
        credentials = hasSasl ? credentialsIn(settings.forMechanism(PLAIN)) : Bytes.EMPTY;
        passwords = hasSasl ? Mechanism.of(settings.forMechanism(PLAIN), clock) : null;
        Authorizer authorizer = Authorizer.of(broker, new Policies());
        allowedUsers = authorizer == null || listener.protocol() == SecurityProtocol.PLAINTEXT
                ? null
                : authorizer.superUsers();
    }

    /** Why the listener should not face a network, or null if it may. */
    static @Nullable String weakness(BrokerSettings broker, Listener listener) {
        if (!listener.protocol().hasTls()) {
            return "is plaintext, so whoever is on its network can read and change all data: use SSL with ssl.client.auth=required";
        }
        String clientAuth = new ListenerSettings(broker, listener.name(), "").text(SecuritySetting.CLIENT_AUTH);
        return listener.protocol().hasSasl() || "required".equals(clientAuth)
                ? null
                : "asks for no certificate, so whoever reaches it can act as a node: set ssl.client.auth=required";
    }

    Socket asCaller(Socket plain, String host) throws IOException {
        return tls == null ? plain : tls.connect(plain, host, identification);
    }

    Socket asListener(Socket plain) throws IOException {
        return tls == null ? plain : tls.accept(plain);
    }

    Bytes credentials() {
        return credentials;
    }

    /** Why the caller may not act as a node, or null if it may. ACLs cannot decide that, since they reach a node over its links. */
    @Nullable
    String refusalOf(Socket secured, Bytes shown) {
        String user =
                tls == null ? Session.ANONYMOUS : tls.userOf(((SSLSocket) secured).getSession(), Session.ANONYMOUS);
        if (passwords != null) {
            if (!(passwords.begin(shown, Map.of()) instanceof Mechanism.Success success)) {
                return "the caller's name or password is wrong";
            }
            user = success.user();
        }
        if (user == null) {
            return "no rule in ssl.principal.mapping.rules names the caller's certificate";
        }
        return allowedUsers == null || allowedUsers.contains("User:" + user)
                ? null
                : "super.users lacks " + Printable.of("User:" + user);
    }

    private static Bytes credentialsIn(ListenerSettings settings) {
        if (!settings.list(SecuritySetting.MECHANISMS).contains(PLAIN)) {
            throw settings.refusal(SecuritySetting.MECHANISMS, "nodes log in to each other only with PLAIN");
        }
        Map<String, String> options = Users.jaasOptions(settings);
        if (!options.containsKey("username") || !options.containsKey("password")) {
            throw settings.refusal(SecuritySetting.JAAS_CONFIG, "it needs this node's own username and password");
        }
        return Bytes.utf8("\0" + options.get("username") + "\0" + options.get("password"));
    }
}
