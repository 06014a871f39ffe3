package io.brooklet.bench.rows;

/**
 * A comparison row's name, title, unit and target.
 *
 * @param name what {@code --rows} takes
 * @param target how many times better than Kafka Brooklet should be
 */
public record Heading(String name, String title, Unit unit, double target) {}
