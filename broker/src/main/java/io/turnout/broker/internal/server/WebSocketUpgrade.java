package io.turnout.broker.internal.server;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE;
import static io.netty.handler.codec.http.HttpResponseStatus.UPGRADE_REQUIRED;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers a socket's one HTTP request, with a WebSocket or with the reason why not. {@link Greeting} keeps the time. */
@SuppressWarnings("FutureReturnValueIgnored") // Each write's listener closes the socket if it fails.
final class WebSocketUpgrade extends SimpleChannelInboundHandler<Object> {
    private static final Logger LOG = LoggerFactory.getLogger(WebSocketUpgrade.class);

    /** The standard's name comes first. Many pages that use rhea offer only the other two. */
    private static final List<String> SUBPROTOCOLS = List.of("amqp", "AMQPWSB10", "binary");

    private static final String VERSION = "13";
    private static final int MAX_LINE_KIB = 8;
    private static final int MAX_HEADERS_KIB = 32;
    private static final int MAX_SHOWN_CHARACTERS = 300;

    private final Set<String> origins;
    private final PartialFrameBudget budget;
    private @Nullable HttpRequest admitted;
    private boolean refused;

    private WebSocketUpgrade(Set<String> origins, PartialFrameBudget budget) {
        this.origins = origins;
        this.budget = budget;
    }

    static void addAfter(ChannelHandlerContext place, Set<String> origins, PartialFrameBudget budget) {
        HttpDecoderConfig limits = new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_LINE_KIB * 1024)
                .setMaxHeaderSize(MAX_HEADERS_KIB * 1024);
        place.pipeline()
                .addAfter(place.name(), null, new WebSocketUpgrade(origins, budget))
                .addAfter(place.name(), null, new HttpRequestDecoder(limits))
                .addAfter(place.name(), null, new HttpResponseEncoder());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        if (refused) {
            return;
        }
        if (message instanceof HttpRequest request) {
            examine(context, request);
        } else if (message instanceof LastHttpContent && admitted != null) {
            upgrade(context, admitted);
        } else if (message instanceof WebSocketFrame) {
            // The client has not waited for the answer, as it must.
            context.close();
        }
    }

    private void examine(ChannelHandlerContext context, HttpRequest request) {
        HttpHeaders headers = request.headers();
        Optional<String> stranger = headers.getAll(HttpHeaderNames.ORIGIN).stream()
                .filter(origin -> !origins.contains(origin) && !isThisPort(origin, headers))
                .findFirst();
        if (request.decoderResult().cause() instanceof TooLongFrameException) {
            refuse(
                    context,
                    request,
                    REQUEST_HEADER_FIELDS_TOO_LARGE,
                    "The request line may take " + MAX_LINE_KIB + " KiB, and the headers " + MAX_HEADERS_KIB + " KiB");
        } else if (request.decoderResult().isFailure()) {
            refuse(context, request, BAD_REQUEST, "The request is not valid HTTP");
        } else if (stranger.isPresent()) {
            refuseOrigin(context, request, stranger.get());
        } else if (!headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)) {
            refuse(
                    context,
                    request,
                    UPGRADE_REQUIRED,
                    "This is Turnout's AMQP port. Connect an AMQP client, or a WebSocket with the subprotocol amqp."
                            + " Health checks are on http-port");
        } else if (!VERSION.equals(headers.get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            refuse(context, request, UPGRADE_REQUIRED, "Sec-WebSocket-Version must be " + VERSION);
        } else if (HttpUtil.getContentLength(request, 0L) > 0 || HttpUtil.isTransferEncodingChunked(request)) {
            refuse(context, request, BAD_REQUEST, "A WebSocket request has no body");
        } else if (headers.contains(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL) && subprotocol(headers) == null) {
            refuse(context, request, BAD_REQUEST, "This port speaks AMQP; offer the subprotocol amqp");
        } else {
            admitted = request;
        }
    }

    private void upgrade(ChannelHandlerContext context, HttpRequest request) {
        FullHttpRequest whole = new DefaultFullHttpRequest(
                request.protocolVersion(), request.method(), request.uri(), Unpooled.EMPTY_BUFFER);
        whole.headers().set(request.headers());
        String subprotocol = subprotocol(request.headers());
        if (subprotocol != null) {
            // Netty reads only the first of several such headers.
            whole.headers().set(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, subprotocol);
        }
        var handshaker = new WebSocketServerHandshaker13(request.uri(), subprotocol, WebSocketDecoder.CONFIG) {
            @Override
            protected WebSocketFrameDecoder newWebsocketDecoder() {
                return new WebSocketDecoder(budget);
            }
        };
        try {
            handshaker.handshake(context.channel(), whole).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
            context.pipeline().replace(this, null, new WebSocketStream());
        } catch (WebSocketServerHandshakeException e) {
            refuse(context, request, BAD_REQUEST, printable(String.valueOf(e.getMessage())));
        }
    }

    /** A browser shows its page nothing of a refusal, so the log has it too. */
    private void refuseOrigin(ChannelHandlerContext context, HttpRequest request, String origin) {
        String why = "The origin \"" + printable(origin) + "\" is not in websocket-origins";
        InetSocketAddress client = (InetSocketAddress) context.channel().remoteAddress();
        LOG.warn("Refused a WebSocket from {}. {}", NetUtil.toSocketAddressString(client), why);
        refuse(context, request, FORBIDDEN, why);
    }

    private void refuse(ChannelHandlerContext context, HttpRequest request, HttpResponseStatus status, String why) {
        refused = true;
        byte[] text = (why + ".\n").getBytes(US_ASCII);
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                status,
                request.method().equals(HttpMethod.HEAD) ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(text));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=us-ascii")
                .set("x-content-type-options", "nosniff")
                .setInt(HttpHeaderNames.CONTENT_LENGTH, text.length)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        if (status.equals(UPGRADE_REQUIRED)) {
            response.headers()
                    .add(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE)
                    .set(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET)
                    .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION);
        }
        context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }

    /** Qpid JMS gives the broker's own address. No page comes from there, unless a name has been pointed at it since. */
    private static boolean isThisPort(String origin, HttpHeaders headers) {
        String host = headers.get(HttpHeaderNames.HOST, "");
        String name = host.substring(0, Math.max(host.lastIndexOf(':'), 0));
        return origin.equals("http://" + host)
                && (name.equals("localhost") || NetUtil.isValidIpV4Address(name) || NetUtil.isValidIpV6Address(name));
    }

    private static @Nullable String subprotocol(HttpHeaders headers) {
        return SUBPROTOCOLS.stream()
                .filter(name -> headers.containsValue(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL, name, false))
                .findFirst()
                .orElse(null);
    }

    private static String printable(String text) {
        return text.substring(0, Math.min(text.length(), MAX_SHOWN_CHARACTERS)).replaceAll("[^ -~]", "?");
    }
}
