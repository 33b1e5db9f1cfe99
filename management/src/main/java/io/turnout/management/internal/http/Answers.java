package io.turnout.management.internal.http;

import io.turnout.broker.internal.connection.LogText;
import io.turnout.broker.internal.definitions.BadDefinitions;
import io.turnout.broker.internal.server.Control;
import io.turnout.internal.amqp.AmqpException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a call through its route, its login and its handler, and turns what goes wrong into an answer. */
public final class Answers {
    private static final Logger LOG = LoggerFactory.getLogger(Answers.class);

    private final Routes routes;

    public Answers(Routes routes) {
        this.routes = routes;
    }

    /** The site is null while the broker is starting. */
    public Response answer(Call call, @Nullable Site site) throws IOException {
        try {
            Routes.Match match = routes.find(call.method(), call.uri().getRawPath());
            if (site == null) {
                throw HttpError.unavailable("the broker is starting");
            }
            Caller caller = Logins.logIn(call, site.control());
            caller.require(match.tag());
            call.onLogin().run();
            return match.handler().handle(new Request(call, match.path(), caller, site));
        } catch (HttpError e) {
            return e.toResponse();
        } catch (AmqpException e) {
            return HttpError.of(e).toResponse();
        } catch (IllegalArgumentException | BadDefinitions e) {
            return HttpError.badRequest(String.valueOf(e.getMessage())).toResponse();
        } catch (Control.Stopped e) {
            boolean single = site == null || site.cluster() == null;
            return HttpError.unavailable(single ? "the broker is stopping" : "the leader has changed")
                    .toResponse();
        } catch (RuntimeException e) {
            LOG.error("Failed to answer {}", LogText.quoted(call.uri().getRawPath()), e);
            return new HttpError(500, "internal_error", "the broker's log has the cause").toResponse();
        }
    }
}
