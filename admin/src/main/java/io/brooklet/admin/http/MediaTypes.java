package io.brooklet.admin.http;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Content negotiation: matches the Accept and Content-Type headers against the media types that a route has. */
final class MediaTypes {
    static final String JSON = "application/json";

    private static final Pattern QUALITY = Pattern.compile(";\\s*q=([01](?:\\.[0-9]{0,3})?)");

    private MediaTypes() {}

    /** The type without its parameters, in lower case. */
    static String essenceOf(String mediaType) {
        return mediaType.split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** The offered type that the client likes best, the first among equals, or null if it accepts none. */
    static @Nullable String choose(@Nullable String accept, List<String> offered) {
        String best = null;
        double bestQuality = 0;
        for (String type : offered) {
            double quality = accept == null || accept.isBlank() ? 1 : qualityOf(type, accept);
            if (quality > bestQuality) {
                best = type;
                bestQuality = quality;
            }
        }
        return best;
    }

    /** The most specific range that matches the type decides. */
    private static double qualityOf(String type, String accept) {
        for (String range : List.of(type, type.substring(0, type.indexOf('/')) + "/*", "*/*")) {
            for (String accepted : accept.split(",", -1)) {
                if (essenceOf(accepted).equals(range)) {
                    Matcher quality = QUALITY.matcher(accepted);
                    return quality.find() ? Double.parseDouble(quality.group(1)) : 1;
                }
            }
        }
        return 0;
    }
}
