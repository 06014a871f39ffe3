package io.brooklet.broker.security.tls;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Kafka's {@code ssl.principal.mapping.rules}: {@code RULE:pattern/replacement/[LU]} and {@code DEFAULT}, of which the first to match wins. */
record PrincipalRules(List<Mapping> mappings) {
    private static final String PART = "((?:[^\\\\/]|\\\\.)*+)";
    private static final Pattern FORM =
            Pattern.compile("\\G\\s*(?:DEFAULT|RULE:" + PART + "/" + PART + "/([LU]?))\\s*(?:,|$)");

    record Mapping(Pattern subject, String replacement, String letterCase) {}

    /** Throws {@link IllegalArgumentException}, with the end of a sentence, if the text is not rules. */
    static PrincipalRules parse(String text) {
        var mappings = new ArrayList<Mapping>();
        Matcher rule = FORM.matcher(text);
        for (int end = 0; end < text.length(); end = rule.end()) {
            if (!rule.find()) {
                throw new IllegalArgumentException(
                        "write each rule as RULE:pattern/replacement/ with an optional L or U, or as DEFAULT");
            }
            try {
                mappings.add(
                        rule.group(1) == null
                                ? new Mapping(Pattern.compile("(?s).*"), "$0", "")
                                : new Mapping(Pattern.compile(rule.group(1)), rule.group(2), rule.group(3)));
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException("a pattern is wrong (" + e.getDescription() + ")", e);
            }
        }
        return new PrincipalRules(mappings);
    }

    /** Null if no rule gives the subject a name. */
    @Nullable
    String userOf(String subject) {
        for (Mapping mapping : mappings) {
            Matcher match = mapping.subject.matcher(subject);
            if (match.matches()) {
                var user = new StringBuilder();
                try {
                    match.appendReplacement(user, mapping.replacement);
                } catch (IndexOutOfBoundsException | IllegalArgumentException noSuchGroup) {
                    return null;
                }
                return switch (mapping.letterCase) {
                    case "L" -> user.toString().toLowerCase(Locale.ROOT);
                    case "U" -> user.toString().toUpperCase(Locale.ROOT);
                    default -> user.toString();
                };
            }
        }
        return null;
    }
}
