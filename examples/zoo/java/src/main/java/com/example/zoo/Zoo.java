package com.example.zoo;

/** Chooses between each application with its bug and its mended twin. */
final class Zoo {
    private Zoo() {}

    /** True under {@code -Dbugs=true}. */
    static boolean hasBugs() {
        return Boolean.getBoolean("bugs");
    }
}
