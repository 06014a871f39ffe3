package io.brooklet.server.settings;

import static java.util.Objects.requireNonNull;

import java.util.OptionalInt;

/** Reads {@code brooklet.http.port}. */
public final class HttpPort {
    static final ValueType TYPE = new ValueType.Checked(
            ValueType.Kind.STRING,
            text -> isOff(text) || ValueType.intBetween(0, 65_535).normalize(text) != null,
            "a port from 0 to 65535, or off");

    private HttpPort() {}

    /** The port to open, if there is something to serve there or it was asked for. */
    public static OptionalInt of(BrokerSettings settings) {
        String port = requireNonNull(settings.text(BrokerSetting.HTTP_PORT));
        boolean hasControls = settings.flag(BrokerSetting.TEST_CONTROLS);
        if (isOff(port) && hasControls) {
            throw new SettingException(
                    "brooklet.test.controls needs the HTTP port, and brooklet.http.port is off: change one of them.");
        }
        return !isOff(port) && (hasControls || settings.isGiven(BrokerSetting.HTTP_PORT))
                ? OptionalInt.of(Integer.parseInt(port))
                : OptionalInt.empty();
    }

    private static boolean isOff(String text) {
        return text.equalsIgnoreCase("off");
    }
}
