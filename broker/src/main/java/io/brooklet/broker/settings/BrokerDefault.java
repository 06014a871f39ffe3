package io.brooklet.broker.settings;

/**
 * A broker setting that gives a topic setting its default.
 *
 * @param unitMs what one of its units is worth, if it counts hours or minutes where the topic counts milliseconds
 */
record BrokerDefault(Setting setting, long unitMs) {
    private static final long MINUTE_MS = 60_000;
    private static final long HOUR_MS = 60 * MINUTE_MS;

    /** If several broker settings back one topic setting, only the one with the lowest precedence has a default. */
    static BrokerDefault of(String name, Setting topic, boolean weakest) {
        long unitMs = name.endsWith(".hours") ? HOUR_MS : name.endsWith(".minutes") ? MINUTE_MS : 1;
        ValueType type = topic.type();
        String defaultValue = weakest ? topic.defaultValue() : null;
        if (name.startsWith("log.retention.") && !name.endsWith(".bytes")) {
            type = ValueType.longFrom(Long.MIN_VALUE);
        }
        if (unitMs > 1 && type instanceof ValueType.Whole whole) {
            type = ValueType.intFrom((int) Math.max(Integer.MIN_VALUE, whole.min()));
            defaultValue = defaultValue == null ? null : Long.toString(Long.parseLong(defaultValue) / unitMs);
        }
        String purpose = "The default of the topic setting " + topic.name() + ".";
        return new BrokerDefault(new Setting(name, type, defaultValue, purpose, topic.noEffectReason()), unitMs);
    }

    /** A value of this setting as a value of the topic's. A negative retention time means "for ever" in any unit. */
    String forTopic(String value) {
        boolean isSame = unitMs == 1 && !setting.name().equals("log.retention.ms");
        return isSame ? value : Long.toString(Math.max(-1, Long.parseLong(value) * unitMs));
    }
}
