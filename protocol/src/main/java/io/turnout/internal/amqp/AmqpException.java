package io.turnout.internal.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A refusal that the peer is told about with a reply code. */
public class AmqpException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final String ELLIPSIS = "...";

    private final ReplyCode code;
    private final String detail;

    public AmqpException(ReplyCode code, String detail) {
        super(code + " - " + detail);
        this.code = code;
        this.detail = detail;
    }

    static AmqpException undecodable(String reason) {
        return new AmqpException(ReplyCode.FRAME_ERROR, "cannot decode frame: " + reason);
    }

    public ReplyCode code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    /** The code's name and the detail, cut between characters so that it fits a short string. */
    public String replyText() {
        String text = code + " - " + detail;
        byte[] bytes = text.getBytes(UTF_8);
        int end = bytes.length;
        if (end <= WireText.SHORT_STRING_MAX_BYTES) {
            return text;
        }
        end = WireText.SHORT_STRING_MAX_BYTES - ELLIPSIS.length();
        while ((bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(bytes, 0, end, UTF_8) + ELLIPSIS;
    }
}
