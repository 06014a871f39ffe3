package io.brooklet.coordinator.consumer;

import io.brooklet.coordinator.membership.GroupTimingSettings;
import java.util.List;

/**
 * The settings of one consumer group.
 *
 * @param assignors the server assignors that members may ask for, the default first
 * @param mayUpgrade whether a classic group with members can become a consumer group
 * @param mayDowngrade whether it becomes classic again once only classic members are left
 */
public record ConsumerSettings(
        GroupTimingSettings timing, List<String> assignors, boolean mayUpgrade, boolean mayDowngrade) {}
