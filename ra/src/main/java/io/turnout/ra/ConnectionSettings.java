package io.turnout.ra;

import io.turnout.ra.internal.connection.Target;
import io.turnout.ra.internal.settings.Values;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Which broker to use, and as whom. A bean with no URL takes the adapter's, and then also the adapter's login and client
 * ID unless it has its own. A blank value counts as none.
 */
public abstract class ConnectionSettings implements Serializable {
    private static final long serialVersionUID = 1;

    private @Nullable String url;
    private @Nullable String user;
    private @Nullable String userName;
    private @Nullable String password;
    private @Nullable String clientId;

    ConnectionSettings() {}

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(@Nullable String url) {
        this.url = url;
    }

    public @Nullable String getUser() {
        return user;
    }

    public void setUser(@Nullable String user) {
        this.user = user;
    }

    public @Nullable String getUserName() {
        return userName;
    }

    /** Another spelling of {@code user}. */
    public void setUserName(@Nullable String userName) {
        this.userName = userName;
    }

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(@Nullable String password) {
        this.password = password;
    }

    public @Nullable String getClientId() {
        return clientId;
    }

    public void setClientId(@Nullable String clientId) {
        this.clientId = clientId;
    }

    /** What this bean itself says. */
    Target own() {
        return new Target(Values.first(url), Values.first(user, userName), password, Values.first(clientId));
    }
}
