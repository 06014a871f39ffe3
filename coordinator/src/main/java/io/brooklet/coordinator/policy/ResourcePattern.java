package io.brooklet.coordinator.policy;

/** The resources that an ACL applies to: a literal name, the wildcard, or a prefix. */
public record ResourcePattern(ResourceType type, String name, boolean prefixed) {
    public static final String WILDCARD = "*";
    public static final byte LITERAL = 3;
    public static final byte PREFIXED = 4;

    public byte patternType() {
        return prefixed ? PREFIXED : LITERAL;
    }

    public boolean include(String resourceName) {
        return prefixed ? resourceName.startsWith(name) : (name.equals(resourceName) || name.equals(WILDCARD));
    }
}
