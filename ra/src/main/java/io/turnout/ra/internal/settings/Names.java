package io.turnout.ra.internal.settings;

import jakarta.resource.spi.InvalidPropertyException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** JNDI, as the calling thread sees it. */
@SuppressWarnings("BanJNDI") // The names come from the deployment, never from a message.
public final class Names {
    /** Where TomEE binds what other servers bind under the bare name. */
    private static final String TOMEE_RESOURCES = "openejb:Resource/";

    private Names() {}

    public static Object lookUp(String property, String name) throws InvalidPropertyException {
        try {
            return InitialContext.doLookup(name);
        } catch (NamingException e) {
            Object resource = find(TOMEE_RESOURCES + name);
            if (resource != null) {
                return resource;
            }
            throw Values.invalid(property, "names '" + name + "', which JNDI could not find", e);
        }
    }

    public static @Nullable Object find(String name) {
        try {
            return InitialContext.doLookup(name);
        } catch (NamingException e) {
            return null;
        }
    }

    public static boolean inApplicationClient() {
        return Boolean.TRUE.equals(find("java:comp/InAppClientContainer"));
    }
}
