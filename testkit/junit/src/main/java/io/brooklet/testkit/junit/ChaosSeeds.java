package io.brooklet.testkit.junit;

import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Chooses chaos seeds. JUnit's configuration parameters, which include the system properties, override the annotations. */
final class ChaosSeeds {
    static final String SEED_PROPERTY = "brooklet.chaos.seed";

    private static final String COUNT_PROPERTY = "brooklet.chaos.seeds";
    private static final String RUN_PREFIX = "seed ";

    private ChaosSeeds() {}

    static LongStream of(ChaosTest annotation, ExtensionContext context) {
        if (annotation.seeds() < 1) {
            throw new ExtensionConfigurationException(
                    "@ChaosTest has seeds = " + annotation.seeds() + ": give 1 or more.");
        }
        OptionalLong replayed = property(context, SEED_PROPERTY, 0);
        return replayed.isPresent()
                ? replayed.stream()
                : LongStream.rangeClosed(1, property(context, COUNT_PROPERTY, 1).orElse(annotation.seeds()));
    }

    /** The seed of the owner's broker, which is empty if it has no chaos. */
    static OptionalLong of(BrokerOwner owner) {
        if (ChaosExtension.annotationOf(owner.context()).isPresent()) {
            String name = owner.context().getDisplayName();
            if (!name.matches(RUN_PREFIX + "[0-9]+")) {
                throw new ExtensionConfigurationException(
                        "@ChaosTest takes the place of @Test, @RepeatedTest and @ParameterizedTest: keep only one.");
            }
            return OptionalLong.of(Long.parseLong(name.substring(RUN_PREFIX.length())));
        }
        OptionalLong given = property(owner.context(), SEED_PROPERTY, 0);
        long annotated = owner.annotation().chaos();
        return given.isPresent() || annotated == -1 ? given : OptionalLong.of(annotated);
    }

    /** A run's name also carries its seed to its broker: before JUnit 5.13, nothing else reaches a constructor's parameters. */
    static String nameOfRun(long seed) {
        return RUN_PREFIX + seed;
    }

    /** An empty value counts as none, since that is what a build passes on for a property that it was not given. */
    private static OptionalLong property(ExtensionContext context, String name, long min) {
        String text = context.getConfigurationParameter(name).orElse("").strip();
        if (text.isEmpty()) {
            return OptionalLong.empty();
        }
        String mistake = name + " is \"" + text + "\": give a whole number from " + min + " up.";
        long number;
        try {
            number = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new ExtensionConfigurationException(mistake, e);
        }
        if (number < min) {
            throw new ExtensionConfigurationException(mistake);
        }
        return OptionalLong.of(number);
    }
}
