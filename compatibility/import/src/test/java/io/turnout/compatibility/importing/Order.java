package io.turnout.compatibility.importing;

import java.io.Serializable;

/** An application's class, which the importer is given. */
record Order(int number, String item) implements Serializable {}
