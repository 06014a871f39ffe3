package io.brooklet.storage.verify;

import java.nio.file.Path;

/** Something wrong with a file. The description is for a person, and names the position and offsets where it can. */
public record Problem(Path file, String description) {}
