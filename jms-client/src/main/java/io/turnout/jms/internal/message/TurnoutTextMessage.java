package io.turnout.jms.internal.message;

import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.ContentTypes;
import io.turnout.internal.mapping.WireBody;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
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
        if (text == null) {
            return WireBody.empty(kind());
        }
        byte[] bytes = ContentTypes.encode(text, contentType);
        if (bytes == null) {
            throw new MessageFormatException(
                    "The text cannot be written as '" + contentType + "'; name another charset, or none for UTF-8");
        }
        return new WireBody(kind(), bytes, null);
    }
}
