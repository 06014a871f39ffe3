package io.brooklet.broker.settings;

import static java.util.Objects.requireNonNull;

import io.brooklet.storage.remote.StoreProvider;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.function.Consumer;

/** Validates the remote tier's URLs, and the combinations of its settings. */
public final class RemoteSettings {

    private static final List<BrokerSetting> OF_S3 =
            List.of(BrokerSetting.S3_ENDPOINT, BrokerSetting.S3_REGION, BrokerSetting.S3_PATH_STYLE);

    private RemoteSettings() {}

    /** Where the tier is. The settings must turn it on. */
    public static StoreProvider.Location placeOf(BrokerSettings settings) {
        String endpoint = settings.text(BrokerSetting.S3_ENDPOINT);
        return new StoreProvider.Location(
                url(requireNonNull(settings.text(BrokerSetting.REMOTE_URL))),
                endpoint == null ? null : endpoint(endpoint),
                settings.text(BrokerSetting.S3_REGION),
                settings.flag(BrokerSetting.S3_PATH_STYLE));
    }

    static void check(BrokerSettings settings, Consumer<String> warnings) {
        if (!settings.flag(BrokerSetting.REMOTE_ENABLE)) {
            warnings.accept("brooklet.remote.url has no effect: remote.log.storage.system.enable is false.");
        } else if (!settings.isGiven(BrokerSetting.REMOTE_URL)) {
            throw new SettingException(
                    "remote.log.storage.system.enable is true, and no store is named: set brooklet.remote.url to s3://bucket/prefix or file:///folder.");
        } else if (placeOf(settings).url().getScheme().equals("file")) {
            OF_S3.stream()
                    .filter(settings::isGiven)
                    .forEach(idle -> warnings.accept(idle.key() + " has no effect: the remote tier is a directory."));
        }
    }

    /** The value is left out of the message, since people put credentials in it. */
    private static URI url(String text) {
        if (!text.matches("s3://[\\w.-]+(/[\\w./=-]*)?|file:/(//)?[^/?#][^?#]*")) {
            throw new SettingException(
                    "brooklet.remote.url is not an address: write s3://bucket/prefix or file:///folder.");
        }
        return parse(BrokerSetting.REMOTE_URL, text.replace(" ", "%20"));
    }

    private static URI endpoint(String text) {
        if (!text.matches("https?://[^/@?#]+(/[^?#]*)?")) {
            throw new SettingException(
                    "brooklet.remote.s3.endpoint is not an address: write https://host or http://host:port.");
        }
        return parse(BrokerSetting.S3_ENDPOINT, text);
    }

    private static URI parse(BrokerSetting setting, String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new SettingException(setting.key() + " is not an address (" + e.getReason() + "): correct it.");
        }
    }
}
