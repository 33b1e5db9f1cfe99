package io.turnout.broker.internal.core.access;

/** The most that one user may have open, in all vhosts together. 0 allows none and a negative number any. */
public record UserLimits(String user, int maxConnections, int maxChannels) {
    public static UserLimits none(String user) {
        return new UserLimits(user, -1, -1);
    }
}
