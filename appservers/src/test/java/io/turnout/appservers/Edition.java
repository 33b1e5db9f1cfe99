package io.turnout.appservers;

import java.nio.file.Path;

/** The two spellings of the enterprise APIs. */
enum Edition {
    JAKARTA("../ra/target/turnout-ra-0.1.0"),
    JAVAX("../javax/ra/target/turnout-ra-javax-0.1.0");

    private final String stem;

    Edition(String stem) {
        this.stem = stem;
    }

    Path rar() {
        return Path.of(stem + ".rar").toAbsolutePath().normalize();
    }

    Path embeddedRar() {
        return Path.of(stem + "-embedded.rar").toAbsolutePath().normalize();
    }
}
