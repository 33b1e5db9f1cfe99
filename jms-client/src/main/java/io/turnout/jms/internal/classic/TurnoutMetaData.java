package io.turnout.jms.internal.classic;

import jakarta.jms.ConnectionMetaData;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The versions of the API and of this provider. */
final class TurnoutMetaData implements ConnectionMetaData {
    /** The javax twin is this same code with its packages renamed. */
    private static final boolean JAVAX =
            ConnectionMetaData.class.getPackageName().startsWith("javax");

    @Override
    public String getJMSVersion() {
        return getJMSMajorVersion() + "." + getJMSMinorVersion();
    }

    @Override
    public int getJMSMajorVersion() {
        return JAVAX ? 2 : 3;
    }

    @Override
    public int getJMSMinorVersion() {
        return JAVAX ? 0 : 1;
    }

    @Override
    public String getJMSProviderName() {
        return "Turnout";
    }

    @Override
    public String getProviderVersion() {
        return "0.1.0";
    }

    @Override
    public int getProviderMajorVersion() {
        return 0;
    }

    @Override
    public int getProviderMinorVersion() {
        return 1;
    }

    @Override
    public Enumeration<String> getJMSXPropertyNames() {
        return Collections.enumeration(List.of("JMSXDeliveryCount", "JMSXGroupID", "JMSXGroupSeq", "JMSXUserID"));
    }
}
