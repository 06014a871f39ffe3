package io.brooklet.coordinator.policy;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses and matches the IP addresses and CIDR ranges in ACLs and quotas. It never does a DNS lookup. */
public final class HostAddresses {
    private static final Pattern IPV4 =
            Pattern.compile("((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(\\.(?!$)|$)){4}");

    private HostAddresses() {}

    /** Parses an IP address literal, or returns null if the text is not one. */
    @SuppressWarnings("AddressSelection") // A literal is one address.
    public static @Nullable InetAddress literal(String text) {
        try {
            if (IPV4.matcher(text).matches()) {
                return InetAddress.getByName(text);
            }
            return text.matches("[0-9a-fA-F.]*:[0-9a-fA-F:.]*") ? InetAddress.getByName("[" + text + "]") : null;
        } catch (UnknownHostException notAnAddress) {
            return null;
        }
    }

    /** A host with a slash must be a valid CIDR range. Any other text is accepted, though it may match no address. */
    public static boolean isWellFormed(String host) {
        int slash = host.indexOf('/');
        InetAddress first = slash < 0 ? null : literal(host.substring(0, slash));
        String bits = host.substring(slash + 1);
        return slash < 0
                || (first != null
                        && bits.matches("[0-9]{1,3}")
                        && Integer.parseInt(bits) <= first.getAddress().length * Byte.SIZE);
    }

    /** {@code host} must be well-formed. */
    static boolean include(String host, InetAddress address) {
        if (host.equals(ResourcePattern.WILDCARD) || host.equals(address.getHostAddress())) {
            return true;
        }
        int slash = host.indexOf('/');
        InetAddress first = literal(slash < 0 ? host : host.substring(0, slash));
        if (first == null || first.getClass() != address.getClass()) {
            return false;
        }
        int freeBits =
                slash < 0 ? 0 : first.getAddress().length * Byte.SIZE - Integer.parseInt(host.substring(slash + 1));
        return new BigInteger(1, first.getAddress())
                        .xor(new BigInteger(1, address.getAddress()))
                        .bitLength()
                <= freeBits;
    }
}
