package io.turnout.jms.internal.message;

import java.io.ObjectInputFilter;
import org.jspecify.annotations.Nullable;

/** Applies the allow list and the size limits to the reading of one object, and remembers why it refused. */
final class AllowListFilter implements ObjectInputFilter {
    /** A hash table may ask for several slots for each entry, and an entry may take as little as a byte. */
    private static final int SLOTS_PER_BYTE = 8;

    private static final int SPARE_SLOTS = 1024;

    private final ClassAllowList allowList;
    private long slotsLeft;
    private @Nullable String refusal;

    AllowListFilter(ClassAllowList allowList, int bodyBytes) {
        this.allowList = allowList;
        this.slotsLeft = (long) bodyBytes * SLOTS_PER_BYTE + SPARE_SLOTS;
    }

    @Nullable
    String refusal() {
        return refusal;
    }

    @Override
    public Status checkInput(FilterInfo info) {
        if (refusal == null) {
            refusal = objection(info);
        }
        return refusal == null ? Status.ALLOWED : Status.REJECTED;
    }

    private @Nullable String objection(FilterInfo info) {
        if (info.depth() > allowList.maxDepth()) {
            return "it is nested deeper than " + allowList.maxDepth() + " levels. To allow more, add "
                    + ClassAllowList.MAX_DEPTH + "N to the URL option " + ClassAllowList.OPTION;
        }
        Class<?> type = info.serialClass();
        if (type == null) {
            return null;
        }
        if (info.arrayLength() > 0) {
            boolean primitives = type.isArray() && type.getComponentType().isPrimitive();
            slotsLeft -= info.arrayLength() * (primitives ? SLOTS_PER_BYTE : 1);
            if (slotsLeft < 0) {
                return "it declares an array of " + info.arrayLength() + " elements, more than its bytes can fill";
            }
        }
        while (type.isArray()) {
            type = type.getComponentType();
        }
        if (type.isPrimitive() || allowList.admits(info)) {
            return null;
        }
        return "the class " + type.getName() + " is not allowed. If its senders are trusted, add it to the URL option "
                + ClassAllowList.OPTION;
    }
}
