package io.brooklet.broker.settings;

/** How a listener's connections are protected, under Kafka's names. */
public enum SecurityProtocol {
    PLAINTEXT,
    SSL,
    SASL_PLAINTEXT,
    SASL_SSL;

    public boolean hasTls() {
        return this == SSL || this == SASL_SSL;
    }

    public boolean hasSasl() {
        return this == SASL_PLAINTEXT || this == SASL_SSL;
    }
}
