package io.turnout.cli.interop;

/** The pairs that need nothing but a JDK. */
class JavaMatrixTest extends Matrix {
    @Override
    boolean covers(Client from, Client to) {
        return from.isJava() && to.isJava();
    }
}
