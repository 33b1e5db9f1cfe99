package io.turnout.cli.interop;

import org.junit.jupiter.api.Tag;

/** The pairs with Python or JavaScript on at least one side. */
@Tag("interop")
class PolyglotMatrixIT extends Matrix {
    @Override
    boolean covers(Client from, Client to) {
        return !from.isJava() || !to.isJava();
    }
}
