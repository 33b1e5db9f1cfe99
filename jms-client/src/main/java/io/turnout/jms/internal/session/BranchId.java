package io.turnout.jms.internal.session;

import java.util.HexFormat;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** An Xid by value, with its two parts in hexadecimal. */
record BranchId(int format, String global, String branch) implements Xid {
    private static final HexFormat HEX = HexFormat.of();

    static BranchId of(@Nullable Xid xid) throws XAException {
        if (xid == null || xid.getGlobalTransactionId() == null) {
            throw BranchCompletion.failure(XAException.XAER_INVAL, "The Xid or its global transaction ID is null");
        }
        return new BranchId(xid.getFormatId(), hex(xid.getGlobalTransactionId()), hex(xid.getBranchQualifier()));
    }

    static BranchId ofTable(Map<?, ?> table) {
        int format = table.get("format") instanceof Number number ? number.intValue() : 0;
        return new BranchId(format, hex(table.get("global")), hex(table.get("branch")));
    }

    private static String hex(@Nullable Object part) {
        return part instanceof byte[] bytes ? HEX.formatHex(bytes) : "";
    }

    Map<String, Object> toTable() {
        return Map.of("format", format, "global", getGlobalTransactionId(), "branch", getBranchQualifier());
    }

    @Override
    public int getFormatId() {
        return format;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return HEX.parseHex(global);
    }

    @Override
    public byte[] getBranchQualifier() {
        return HEX.parseHex(branch);
    }

    @Override
    public String toString() {
        return format + ":" + global + ":" + branch;
    }
}
