package io.brooklet.broker.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;

/**
 * The one reader of the {@code .properties} files that users hand in. They are UTF-8. Each setting, and each
 * {@link SettingException} about the contents, names its line.
 */
public final class SettingsFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String UNDECODABLE = "\uFFFD";
    private static final String NO_BREAK_SPACE = "\u00A0";

    private SettingsFile() {}

    /** The settings in the file's order. A name can occur twice, and then the later one counts. */
    public static List<GivenSetting> read(Path file) {
        try {
            return parse(Files.readAllBytes(file), file.toString());
        } catch (NoSuchFileException e) {
            throw new SettingException("The settings file " + file + " does not exist: check its path.");
        } catch (IOException e) {
            throw new SettingException(
                    "The settings file " + file + " cannot be read: check that it is a file that you may read.");
        }
    }

    /** Like {@link #read}, for a file that has no path, such as one in a jar. */
    public static List<GivenSetting> parse(byte[] contents, String fileName) {
        var settings = new ArrayList<GivenSetting>();
        Iterator<String> lines = new String(contents, UTF_8).lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String origin = fileName + " line " + number;
            String line = lines.next();
            line = line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
            if (isComment(line)) {
                continue;
            }
            var entry = new StringBuilder(line);
            for (; isContinued(line) && lines.hasNext(); number++) {
                line = lines.next();
                entry.append('\n').append(line);
            }
            if (!isContinued(line) && isContinued(line.stripTrailing())) {
                throw new SettingException(
                        fileName + " line " + number
                                + " has a space after its last backslash, so it does not continue on the next line: remove the space.");
            }
            addEntry(entry.toString(), origin, settings);
        }
        return settings;
    }

    private static boolean isComment(String line) {
        String start = line.stripLeading();
        return start.startsWith("#") || start.startsWith("!");
    }

    private static boolean isContinued(String line) {
        int backslashes = 0;
        while (backslashes < line.length() && line.charAt(line.length() - 1 - backslashes) == '\\') {
            backslashes++;
        }
        return backslashes % 2 == 1;
    }

    /** No message quotes the entry, which may hold a password. */
    private static void addEntry(String entry, String origin, List<GivenSetting> settings) {
        if (entry.contains(UNDECODABLE) || entry.contains("\0")) {
            throw new SettingException(
                    origin + " is not UTF-8 text: save the file as UTF-8, not as UTF-16 or in another encoding.");
        }
        var parsed = new Properties();
        try {
            parsed.load(new StringReader(entry));
        } catch (IOException | IllegalArgumentException e) {
            throw new SettingException(
                    origin + " has a broken \\u escape: write a backslash as \\\\, or use / in paths.");
        }
        for (String name : parsed.stringPropertyNames()) {
            if (!name.contains(NO_BREAK_SPACE)) {
                settings.add(new GivenSetting(name, parsed.getProperty(name), origin));
            } else if (!entry.replace(NO_BREAK_SPACE, "").isBlank()) {
                throw new SettingException(
                        origin
                                + " has a no-break space (U+00A0) in or beside the setting's name: replace it with an ordinary space.");
            }
        }
    }
}
