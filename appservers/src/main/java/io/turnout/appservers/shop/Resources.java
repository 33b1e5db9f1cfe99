package io.turnout.appservers.shop;

import javax.naming.InitialContext;
import javax.naming.NamingException;

/** What the server has bound. No one annotation finds it in every server. */
final class Resources {
    private Resources() {}

    @SuppressWarnings("BanJNDI") // The names are constants.
    static <T> T named(String name, Class<T> type) throws NamingException {
        return type.cast(InitialContext.doLookup(System.getProperty("shop.resources", "") + name));
    }
}
