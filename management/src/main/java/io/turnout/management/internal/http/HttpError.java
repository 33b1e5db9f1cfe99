package io.turnout.management.internal.http;

import io.turnout.internal.amqp.AmqpException;
import org.jspecify.annotations.Nullable;

/** A request that fails, with its status and a reason for the user. */
public final class HttpError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String error;

    public HttpError(int status, String error, String reason) {
        super(reason, null, false, false);
        this.status = status;
        this.error = error;
    }

    public static HttpError badRequest(String reason) {
        return new HttpError(400, "bad_request", reason);
    }

    /** As on RabbitMQ, this is also the answer to a user who lacks a tag or a permission. */
    public static HttpError notAuthorised(String reason) {
        return new HttpError(401, "not_authorised", reason);
    }

    public static HttpError unavailable(String reason) {
        return new HttpError(503, "unavailable", reason);
    }

    public static HttpError notFound(String reason) {
        return new HttpError(404, "Object Not Found", reason);
    }

    /** The value, if there is one. The text says what there is none of otherwise. */
    public static <T> T require(@Nullable T value, String what) {
        if (value == null) {
            throw notFound("no " + what);
        }
        return value;
    }

    static HttpError of(AmqpException refusal) {
        return switch (refusal.code()) {
            case NOT_FOUND -> notFound(refusal.detail());
            case ACCESS_REFUSED -> notAuthorised(refusal.detail());
            default -> badRequest(refusal.detail());
        };
    }

    Response toResponse() {
        return Response.json(status, Json.object("error", error, "reason", getMessage()));
    }
}
