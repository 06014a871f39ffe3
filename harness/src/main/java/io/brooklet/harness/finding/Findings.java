package io.brooklet.harness.finding;

import java.util.List;

/** What the requests prove, and apart from that what they only suggest. */
public record Findings(List<Finding> findings, List<Finding> suspicions) {
    public static final Findings NONE = new Findings(List.of(), List.of());
}
