package io.turnout.jms.internal.message;

import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.WireBody;
import jakarta.jms.JMSException;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A message whose body is a serialized object. It is deserialized only on request, and afresh each time. */
public final class TurnoutObjectMessage extends TurnoutMessage implements ObjectMessage {
    private final ClassAllowList allowList;
    private byte @Nullable [] serialized;

    public TurnoutObjectMessage(ClassAllowList allowList) {
        this(allowList, null);
    }

    TurnoutObjectMessage(ClassAllowList allowList, byte @Nullable [] serialized) {
        this.allowList = allowList;
        this.serialized = serialized;
    }

    @Override
    public void setObject(@Nullable Serializable value) throws JMSException {
        checkWritable();
        serialized = value == null ? null : SerializedObjects.write(value);
    }

    @Override
    public @Nullable Serializable getObject() throws JMSException {
        return serialized == null ? null : SerializedObjects.read(serialized, allowList);
    }

    @Override
    public void clearBody() {
        super.clearBody();
        serialized = null;
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        return getObject();
    }

    @Override
    BodyKind kind() {
        return serialized == null ? BodyKind.NULL_OBJECT : BodyKind.OBJECT;
    }

    @Override
    WireBody wireBody(@Nullable String contentType) {
        return serialized == null ? WireBody.empty(kind()) : new WireBody(kind(), serialized, null);
    }
}
