package io.turnout.spring;

/** A fault in the application's configuration. It never quotes a value, which may be a secret. */
final class BadSetting extends IllegalStateException {
    private static final long serialVersionUID = 1;

    final String fault;
    final String remedy;

    BadSetting(String fault, String remedy) {
        super(fault + ". " + remedy);
        this.fault = fault;
        this.remedy = remedy;
    }
}
