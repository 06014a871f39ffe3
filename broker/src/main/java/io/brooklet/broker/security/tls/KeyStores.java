package io.brooklet.broker.security.tls;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.settings.ListenerSettings;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.broker.settings.ValueType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Reads a listener's key store and trust store, in whichever form they were given. */
record KeyStores(ListenerSettings settings) {
    private static final String PEM = "PEM";
    private static final ValueType TYPES = new ValueType.Word(List.of("JKS", "PKCS12", PEM));
    private static final char[] NO_PASSWORD = {};

    KeyManager[] keyManagers() {
        boolean inline = settings.text(SecuritySetting.KEYSTORE_KEY) != null
                || settings.text(SecuritySetting.KEYSTORE_CHAIN) != null;
        SecuritySetting source = sourceOf(inline, SecuritySetting.KEYSTORE_KEY, SecuritySetting.KEYSTORE_LOCATION);
        if (!inline && settings.text(source) == null) {
            throw settings.refusal(source, "it is not set, and TLS needs either it or ssl.keystore.key");
        }
        try {
            var factory = KeyManagerFactory.getInstance(settings.text(SecuritySetting.KEY_MANAGER_ALGORITHM));
            if (inline) {
                factory.init(
                        pemKeyStore(textOf(SecuritySetting.KEYSTORE_KEY), textOf(SecuritySetting.KEYSTORE_CHAIN)),
                        NO_PASSWORD);
            } else if (PEM.equals(typeOf(SecuritySetting.KEYSTORE_TYPE))) {
                String both = Files.readString(pathOf(source), StandardCharsets.ISO_8859_1);
                factory.init(pemKeyStore(both, both), NO_PASSWORD);
            } else {
                String password = textOf(SecuritySetting.KEYSTORE_PASSWORD);
                KeyStore store = load(SecuritySetting.KEYSTORE_TYPE, source, password);
                requireKey(store);
                factory.init(
                        store,
                        requireNonNullElse(settings.text(SecuritySetting.KEY_PASSWORD), password)
                                .toCharArray());
            }
            return factory.getKeyManagers();
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw settings.refusal(source, reasonOf(e));
        }
    }

    /** With no trust store, the JDK's authorities are trusted. */
    TrustManager[] trustManagers() {
        boolean inline = settings.text(SecuritySetting.TRUSTSTORE_CERTIFICATES) != null;
        SecuritySetting source =
                sourceOf(inline, SecuritySetting.TRUSTSTORE_CERTIFICATES, SecuritySetting.TRUSTSTORE_LOCATION);
        try {
            KeyStore store = null;
            if (inline) {
                store = pemTrustStore(textOf(source));
            } else if (settings.text(source) != null) {
                store = PEM.equals(typeOf(SecuritySetting.TRUSTSTORE_TYPE))
                        ? pemTrustStore(Files.readString(pathOf(source), StandardCharsets.ISO_8859_1))
                        : load(
                                SecuritySetting.TRUSTSTORE_TYPE,
                                source,
                                settings.text(SecuritySetting.TRUSTSTORE_PASSWORD));
            }
            if (store != null && store.size() == 0) {
                throw new GeneralSecurityException(
                        "it has no certificate that can be read without ssl.truststore.password");
            }
            var factory = TrustManagerFactory.getInstance(settings.text(SecuritySetting.TRUST_MANAGER_ALGORITHM));
            factory.init(store);
            return factory.getTrustManagers();
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw settings.refusal(source, reasonOf(e));
        }
    }

    private SecuritySetting sourceOf(boolean inline, SecuritySetting text, SecuritySetting file) {
        if (inline && settings.text(file) != null) {
            throw settings.refusal(file, settings.nameOf(text) + " is set too, so remove one of them");
        }
        return inline ? text : file;
    }

    private String typeOf(SecuritySetting setting) {
        String type = TYPES.normalize(requireNonNullElse(settings.text(setting), ""));
        if (type == null) {
            throw settings.refusal(setting, "it must be " + TYPES.allowed());
        }
        return type;
    }

    private KeyStore load(SecuritySetting type, SecuritySetting location, @Nullable String password)
            throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(typeOf(type));
        try (InputStream in = Files.newInputStream(pathOf(location))) {
            store.load(in, password == null ? null : password.toCharArray());
        }
        return store;
    }

    private KeyStore pemKeyStore(String key, String chain) throws GeneralSecurityException, IOException {
        List<Certificate> certificates = Pem.certificates(chain);
        KeyStore store = emptyStore();
        PrivateKey privateKey = Pem.key(key, settings.text(SecuritySetting.KEY_PASSWORD), certificates.get(0));
        store.setKeyEntry("broker", privateKey, NO_PASSWORD, certificates.toArray(new Certificate[0]));
        return store;
    }

    private static KeyStore pemTrustStore(String text) throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (Certificate certificate : Pem.certificates(text)) {
            store.setCertificateEntry("authority-" + store.size(), certificate);
        }
        return store;
    }

    /** It never leaves memory, so the slow encryption of a PKCS12 store would guard nothing. */
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static void requireKey(KeyStore store) throws GeneralSecurityException {
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
                return;
            }
        }
        throw new GeneralSecurityException("it has no private key");
    }

    private String textOf(SecuritySetting setting) {
        return requireNonNullElse(settings.text(setting), "");
    }

    private Path pathOf(SecuritySetting setting) {
        return Path.of(textOf(setting));
    }

    private static String reasonOf(Exception failure) {
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + " does not exist";
        }
        return failure instanceof AccessDeniedException
                ? "there is no permission to read " + failure.getMessage()
                : String.valueOf(failure.getMessage()).replaceFirst("\\.$", "");
    }
}
