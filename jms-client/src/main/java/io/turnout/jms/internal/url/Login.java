package io.turnout.jms.internal.url;

/** Who connects. */
public record Login(String user, String password) {
    public static final Login GUEST = new Login("guest", "guest");

    @Override
    public String toString() {
        return user;
    }
}
