package io.turnout.appservers;

import java.nio.file.Path;

/**
 * What a server is set up with.
 *
 * @param folder empty but for logs and the other programs' data, and left for inspection afterwards
 * @param rar to be deployed as {@code turnout.rar}
 * @param brokerUrl with no login and no options
 */
record Site(Path folder, Edition edition, Path rar, String brokerUrl, String databaseUrl) {}
