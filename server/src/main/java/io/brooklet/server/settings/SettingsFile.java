package io.brooklet.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Reads a {@code .properties} file, and remembers the line that each setting is on. */
public final class SettingsFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private SettingsFile() {}

    public static List<GivenSetting> read(Path file) {
        List<String> lines = text(file).lines().toList();
        var settings = new ArrayList<GivenSetting>();
        int next = 0;
        while (next < lines.size()) {
            String origin = file + " line " + (next + 1);
            var entry = new StringBuilder(lines.get(next++));
            while (continues(entry.toString()) && next < lines.size()) {
                entry.append('\n').append(lines.get(next++));
            }
            parse(entry.toString(), origin)
                    .forEach((name, value) -> settings.add(new GivenSetting((String) name, (String) value, origin)));
        }
        return settings;
    }

    /** Windows tools save UTF-16, or UTF-8 with a byte-order mark. Word processors put in no-break spaces. */
    private static String text(Path file) {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            throw new SettingException("The settings file " + file + " does not exist: check its path.");
        } catch (IOException e) {
            throw new SettingException(
                    "The settings file " + file + " cannot be read: check that it is a file that you may read.");
        }
        boolean utf16 = bytes.length >= 2 && (bytes[0] & bytes[1] & 0xfe) == 0xfe;
        Charset charset = utf16 ? StandardCharsets.UTF_16 : UTF_8;
        String text = new String(bytes, charset);
        if (text.indexOf(0) >= 0) {
            throw new SettingException("The settings file " + file + " is not text: save it as UTF-8.");
        }
        boolean notUtf8 = !utf16 && text.indexOf('\uFFFD') >= 0;
        return (notUtf8 ? new String(bytes, StandardCharsets.ISO_8859_1) : text)
                .replace(BYTE_ORDER_MARK, "")
                .replace('\u00A0', ' ');
    }

    private static boolean continues(String entry) {
        int backslashes = 0;
        while (backslashes < entry.length() && entry.charAt(entry.length() - 1 - backslashes) == '\\') {
            backslashes++;
        }
        String start = entry.stripLeading();
        return backslashes % 2 == 1 && !start.startsWith("#") && !start.startsWith("!");
    }

    private static Properties parse(String entry, String origin) {
        var properties = new Properties();
        try {
            properties.load(new StringReader(entry));
        } catch (IOException | IllegalArgumentException e) {
            throw new SettingException(
                    origin + " has a broken \\u escape: write a backslash as \\\\, or use / in paths.");
        }
        return properties;
    }
}
