package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.kernel.Table;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** An Xid, with its two byte strings in hexadecimal. */
public record BranchId(int format, String global, String branch) {
    public static BranchId of(Table xid) {
        byte[] global = xid.bytes("global");
        byte[] branch = xid.bytes("branch");
        if (global.length > Xid.MAXGTRIDSIZE || branch.length > Xid.MAXBQUALSIZE) {
            throw new XaFailure(XAException.XAER_INVAL, "each part of an Xid is at most 64 bytes");
        }
        return new BranchId(
                (int) xid.number("format"),
                HexFormat.of().formatHex(global),
                HexFormat.of().formatHex(branch));
    }

    public Map<String, @Nullable Object> toTable() {
        Map<String, @Nullable Object> table = new LinkedHashMap<>();
        table.put("format", format);
        table.put("global", HexFormat.of().parseHex(global));
        table.put("branch", HexFormat.of().parseHex(branch));
        return table;
    }

    @Override
    public String toString() {
        return format + ":" + global + ":" + branch;
    }
}
