package io.brooklet.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/** Generates a key and a self-signed certificate for localhost, in PEM. The JDK has no API for that. */
record SelfSignedCertificate(String key, String certificate) {
    private static final int BOOLEAN = 0x01;
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OCTET_STRING = 0x04;
    private static final int OBJECT_ID = 0x06;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final int DNS_NAME = 0x82;
    private static final int IP_ADDRESS = 0x87;
    private static final int VERSION = 0xa0;
    private static final int EXTENSIONS = 0xa3;

    private static final byte[] ECDSA_WITH_SHA_256 = der(SEQUENCE, der(OBJECT_ID, hex("2a8648ce3d040302")));

    /** It is valid for ever, as RFC 5280 writes that, since its key lives only as long as the broker. */
    static SelfSignedCertificate create() {
        try {
            var generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            byte[] name = new X500Principal("CN=Brooklet").getEncoded();
            byte[] claims = der(
                    SEQUENCE,
                    der(VERSION, der(INTEGER, hex("02"))),
                    der(
                            INTEGER,
                            BigInteger.probablePrime(Long.SIZE, new SecureRandom())
                                    .toByteArray()),
                    ECDSA_WITH_SHA_256,
                    name,
                    der(
                            SEQUENCE,
                            der(UTC_TIME, "000101000000Z".getBytes(UTF_8)),
                            der(GENERALIZED_TIME, "99991231235959Z".getBytes(UTF_8))),
                    name,
                    pair.getPublic().getEncoded(),
                    der(EXTENSIONS, der(SEQUENCE, isItsOwnAuthority(), loopbackNames())));
            var signer = Signature.getInstance("SHA256withECDSA");
            signer.initSign(pair.getPrivate());
            signer.update(claims);
            byte[] certificate = der(SEQUENCE, claims, ECDSA_WITH_SHA_256, der(BIT_STRING, hex("00"), signer.sign()));
            return new SelfSignedCertificate(
                    pem("PRIVATE KEY", pair.getPrivate().getEncoded()), pem("CERTIFICATE", certificate));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot make a key on the curve P-256.", e);
        }
    }

    @Override
    public String toString() {
        return certificate;
    }

    private static byte[] isItsOwnAuthority() {
        byte[] yes = der(BOOLEAN, hex("ff"));
        return der(SEQUENCE, der(OBJECT_ID, hex("551d13")), yes, der(OCTET_STRING, der(SEQUENCE, yes)));
    }

    private static byte[] loopbackNames() {
        byte[] names = der(
                SEQUENCE,
                der(DNS_NAME, "localhost".getBytes(UTF_8)),
                der(IP_ADDRESS, hex("7f000001")),
                der(IP_ADDRESS, hex("00".repeat(15) + "01")));
        return der(SEQUENCE, der(OBJECT_ID, hex("551d11")), der(OCTET_STRING, names));
    }

    /** A tag, a length in as few bytes as it fits in, and the parts. */
    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >>> Byte.SIZE);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    private static String pem(String label, byte[] content) {
        return "-----BEGIN " + label + "-----\n"
                + Base64.getMimeEncoder(64, hex("0a")).encodeToString(content) + "\n-----END " + label + "-----\n";
    }
}
