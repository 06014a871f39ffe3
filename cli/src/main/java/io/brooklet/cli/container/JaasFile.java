package io.brooklet.cli.container;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.brooklet.broker.settings.GivenSetting;
import io.brooklet.broker.settings.SecuritySetting;
import io.brooklet.broker.settings.SettingException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.security.URIParameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;

/** Converts the {@code KafkaServer} sections of a JAAS file to {@code sasl.jaas.config} settings. */
record JaasFile(Path path) {
    private static final String SECTION = "KafkaServer";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** As in Kafka, a section that is named for a listener overrides the general one. */
    List<GivenSetting> settingsFor(Collection<String> listeners) {
        Configuration file = parse();
        var settings = new ArrayList<>(section(file, SECTION, ""));
        for (String listener : listeners) {
            String name = listener.toLowerCase(Locale.ROOT);
            settings.addAll(section(file, name + "." + SECTION, "listener.name." + name + "."));
        }
        return settings;
    }

    private Configuration parse() {
        try {
            String text = Files.readString(path);
            return text.startsWith(BYTE_ORDER_MARK) ? parseCopy(text.substring(1)) : parse(path);
        } catch (CharacterCodingException e) {
            throw new SettingException("The JAAS file " + path + " is not UTF-8 text: save it as UTF-8.");
        } catch (IOException e) {
            throw new SettingException(
                    "The JAAS file " + path + " cannot be read: mount it there, or take it out of KAFKA_OPTS.");
        }
    }

    /** The JDK's parser reads only files, and takes a byte-order mark for part of the first section's name. */
    private Configuration parseCopy(String text) throws IOException {
        Path copy = Files.createTempFile("brooklet-jaas", null);
        try {
            return parse(Files.writeString(copy, text));
        } finally {
            Files.delete(copy);
        }
    }

    private Configuration parse(Path file) {
        try {
            return Configuration.getInstance("JavaLoginConfig", new URIParameter(file.toUri()));
        } catch (NoSuchAlgorithmException | SecurityException e) {
            // The parser's own message can quote a password.
            throw new SettingException("The JAAS file " + path + " cannot be parsed: end each module and each section"
                    + " with a semicolon, quote the values, and begin comments with // and not with #.");
        }
    }

    /** The last login module wins for all mechanisms. PlainLoginModule lists the users, so it sorts last. */
    private List<GivenSetting> section(Configuration file, String name, String prefix) {
        return Stream.of(requireNonNullElse(file.getAppConfigurationEntry(name), new AppConfigurationEntry[0]))
                .sorted(Comparator.comparing(JaasFile::rank))
                .map(module -> new GivenSetting(
                        prefix + SecuritySetting.JAAS_CONFIG.key(), textOf(module), path + ", section " + name))
                .toList();
    }

    /** A module that is not Kafka's sorts after all others, so that it is rejected rather than ignored. */
    private static int rank(AppConfigurationEntry module) {
        String name = module.getLoginModuleName();
        return !name.startsWith("org.apache.kafka.") ? 2 : name.endsWith(".PlainLoginModule") ? 1 : 0;
    }

    private static String textOf(AppConfigurationEntry module) {
        return module.getOptions().entrySet().stream()
                .map(option -> " " + option.getKey() + "=\""
                        + option.getValue().toString().replaceAll("[\\\\\"]", "\\\\$0") + "\"")
                .collect(joining("", module.getLoginModuleName() + " required", ";"));
    }
}
