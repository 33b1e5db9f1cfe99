package io.turnout.jms.internal.message;

import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import org.jspecify.annotations.Nullable;

/** A message whose body is a String. */
public final class TurnoutTextMessage extends TurnoutMessage implements TextMessage {
    private @Nullable String text;

    public TurnoutTextMessage() {}

    TurnoutTextMessage(@Nullable String text) {
        this.text = text;
    }

    @Override
    public void setText(@Nullable String value) throws JMSException {
        checkWritable();
        text = value;
    }

    @Override
    public @Nullable String getText() {
        return text;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        text = null;
    }

    @Override
    @Nullable
    Object body() {
        return text;
    }

    @Override
    BodyKind kind() {
        return text == null ? BodyKind.NULL_TEXT : BodyKind.TEXT;
    }

    @Override
    WireBody wireBody(@Nullable String contentType) throws JMSException {
        return text == null
                ? WireBody.empty(kind())
                : new WireBody(kind(), ContentTypes.encode(text, contentType), null);
    }
}
