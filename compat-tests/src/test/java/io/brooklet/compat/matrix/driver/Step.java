package io.brooklet.compat.matrix.driver;

import static java.util.Map.entry;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One line of a script. */
record Step(Map<String, String> fields) {
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            entry("address", "bootstrap.servers"),
            entry("security", "security.protocol"),
            entry("truststore", "ssl.truststore.location"),
            entry("truststorePassword", "ssl.truststore.password"),
            entry("keystore", "ssl.keystore.location"),
            entry("keystorePassword", "ssl.keystore.password"),
            entry("mechanism", "sasl.mechanism"),
            entry("codec", "compression.type"),
            entry("idempotent", "enable.idempotence"),
            entry("transactionalId", "transactional.id"),
            entry("isolation", "isolation.level"),
            entry("groupProtocol", "group.protocol"));
    private static final String MODULES = "org.apache.kafka.common.security.";

    static Step parse(String line) {
        var fields = new HashMap<String, String>();
        for (String field : line.split("\t")) {
            String[] parts = field.split("=", 2);
            fields.put(parts[0], parts[1]);
        }
        return new Step(fields);
    }

    String get(String name) {
        return fields.get(name);
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    int number(String name) {
        return Integer.parseInt(get(name));
    }

    List<String> values() {
        return List.of(get("values").split(","));
    }

    /** The client's settings. An older client would ignore one that it does not know. */
    Map<String, Object> settings() {
        if (has("trace") || has("idempotent") || has("transactionalId") || has("isolation")) {
            Release.require(0, 11);
        }
        if ("zstd".equals(get("codec"))) {
            Release.require(2, 1);
        }
        if (has("groupProtocol")) {
            Release.require(3, 7);
        }
        var settings = new HashMap<String, Object>();
        SETTINGS.forEach((name, setting) -> settings.compute(setting, (key, unset) -> get(name)));
        if (has("token")) {
            Release.require(2, 0);
            settings.put("sasl.login.callback.handler.class", GivenToken.class);
            settings.put(
                    "sasl.jaas.config",
                    MODULES + "oauthbearer.OAuthBearerLoginModule required token=\"" + get("token") + "\";");
        } else if (has("user")) {
            settings.put(
                    "sasl.jaas.config",
                    "%s%sLoginModule required username=\"%s\" password=\"%s\";"
                            .formatted(
                                    MODULES,
                                    get("mechanism").equals("PLAIN") ? "plain.Plain" : "scram.Scram",
                                    get("user"),
                                    get("password")));
        }
        return settings;
    }
}
