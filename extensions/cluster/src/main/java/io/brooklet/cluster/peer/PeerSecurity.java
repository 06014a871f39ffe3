package io.brooklet.cluster.peer;

import io.brooklet.broker.security.AuthenticationSession;
import io.brooklet.broker.security.Authorizer;
import io.brooklet.broker.security.sasl.ConfiguredUsers;
import io.brooklet.broker.security.sasl.SaslMechanism;
import io.brooklet.broker.security.tls.TlsContext;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecurityProtocol;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** TLS and SASL/PLAIN for both ends of a peer connection. A node presents the same credentials that it accepts. */
final class PeerSecurity {
    private static final String PLAIN = "PLAIN";

    private final @Nullable TlsContext tls;
    private final @Nullable String identification;
    private final @Nullable SaslMechanism passwords;
    private final Bytes credentials;
    private final @Nullable Set<String> allowedUsers;

    /** Throws {@link SettingException} for settings that it cannot honour. */
    PeerSecurity(BrokerSettings broker, Listener listener, Clock clock) {
        var settings = new ListenerSettings(broker, listener.name(), "");
        boolean hasSasl = listener.protocol().hasSasl();
        tls = listener.protocol().hasTls() ? new TlsContext(settings, hasSasl) : null;
        identification = settings.text(SecuritySetting.ENDPOINT_IDENTIFICATION);
        credentials = hasSasl ? credentialsIn(settings.forMechanism(PLAIN)) : Bytes.EMPTY;
        passwords = hasSasl ? SaslMechanism.of(settings.forMechanism(PLAIN), clock) : null;
        Authorizer authorizer = Authorizer.of(broker, new SecurityPolicies());
        allowedUsers = authorizer == null || listener.protocol() == SecurityProtocol.PLAINTEXT
                ? null
                : authorizer.superUsers();
    }

    /** A warning if the listener is unsafe to expose to a network, or else null. */
    static @Nullable String securityWarning(BrokerSettings broker, Listener listener) {
        if (!listener.protocol().hasTls()) {
            return "is plaintext, so whoever is on its network can read and change all data: use SSL with ssl.client.auth=required";
        }
        String clientAuth = new ListenerSettings(broker, listener.name(), "").text(SecuritySetting.CLIENT_AUTH);
        return listener.protocol().hasSasl() || "required".equals(clientAuth)
                ? null
                : "asks for no certificate, so whoever reaches it can act as a node: set ssl.client.auth=required";
    }

    Socket asClient(Socket plain, String host) throws IOException {
        return tls == null ? plain : tls.connect(plain, host, identification);
    }

    Socket asServer(Socket plain) throws IOException {
        return tls == null ? plain : tls.accept(plain);
    }

    Bytes credentials() {
        return credentials;
    }

    /** Why the peer is rejected, or null. It checks super.users, as ACLs are replicated over these connections. */
    @Nullable
    String refusalOf(Socket secured, Bytes presented) {
        String user = tls == null
                ? AuthenticationSession.ANONYMOUS
                : tls.userOf(((SSLSocket) secured).getSession(), AuthenticationSession.ANONYMOUS);
        if (passwords != null) {
            if (!(passwords.begin(presented, Map.of()) instanceof SaslMechanism.Success success)) {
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
        Map<String, String> options = ConfiguredUsers.jaasOptions(settings);
        if (!options.containsKey("username") || !options.containsKey("password")) {
            throw settings.refusal(SecuritySetting.JAAS_CONFIG, "it needs this node's own username and password");
        }
        return Bytes.utf8("\0" + options.get("username") + "\0" + options.get("password"));
    }
}
