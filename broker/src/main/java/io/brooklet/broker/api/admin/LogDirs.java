package io.brooklet.broker.api.admin;

import io.brooklet.storage.disk.Disk;
import java.nio.file.Path;
import java.util.List;

/** The broker's data folders, and the disk that they are on. */
public record LogDirs(Disk disk, List<Path> paths) {}
