package io.brooklet.broker.security.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** Keys and certificates in PEM (RFC 7468). Line breaks are optional, since a settings file loses them. */
final class Pem {
    private static final Pattern BLOCK = Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----([^-]*)-----END \\1-----");

    private Pem() {}

    static List<Certificate> certificates(String text) throws GeneralSecurityException {
        var certificates = new ArrayList<Certificate>();
        for (byte[] encoded : blocks(text, "CERTIFICATE")) {
            certificates.add(
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded)));
        }
        if (certificates.isEmpty()) {
            throw new GeneralSecurityException("it has no certificate");
        }
        return certificates;
    }

    /** The key of a certificate, which says what kind of key it is. */
    static PrivateKey key(String text, @Nullable String password, Certificate owner)
            throws GeneralSecurityException, IOException {
        KeyFactory factory = KeyFactory.getInstance(owner.getPublicKey().getAlgorithm());
        List<byte[]> plain = blocks(text, "PRIVATE KEY");
        if (!plain.isEmpty()) {
            return factory.generatePrivate(new PKCS8EncodedKeySpec(plain.get(0)));
        }
        List<byte[]> encrypted = blocks(text, "ENCRYPTED PRIVATE KEY");
        if (encrypted.isEmpty()) {
            throw new GeneralSecurityException("it has no PKCS #8 key, which openssl pkcs8 -topk8 makes of any other");
        }
        if (password == null) {
            throw new GeneralSecurityException("its key is encrypted, and ssl.key.password is not set");
        }
        return factory.generatePrivate(decrypt(new EncryptedPrivateKeyInfo(encrypted.get(0)), password));
    }

    /** Under PBES2 the JDK knows the cipher by the name of its parameters. */
    private static PKCS8EncodedKeySpec decrypt(EncryptedPrivateKeyInfo info, String password)
            throws GeneralSecurityException {
        String algorithm =
                info.getAlgName().startsWith("PBEWith") ? info.getAlgName() : String.valueOf(info.getAlgParameters());
        Cipher cipher = Cipher.getInstance(algorithm);
        cipher.init(
                Cipher.DECRYPT_MODE,
                SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(password.toCharArray())),
                info.getAlgParameters());
        try {
            return info.getKeySpec(cipher);
        } catch (InvalidKeySpecException e) {
            throw new GeneralSecurityException("ssl.key.password does not open its key", e);
        }
    }

    private static List<byte[]> blocks(String text, String label) throws GeneralSecurityException {
        try {
            return BLOCK.matcher(text)
                    .results()
                    .filter(block -> block.group(1).equals(label))
                    .map(block -> Base64.getMimeDecoder().decode(block.group(2)))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new GeneralSecurityException("its " + label + " is not in Base64", e);
        }
    }
}
