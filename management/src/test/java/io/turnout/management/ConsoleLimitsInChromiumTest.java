package io.turnout.management;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.turnout.management.ManagedBroker.encode;
import static io.turnout.management.ManagedBroker.queue;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.sun.net.httpserver.HttpServer;
import jakarta.jms.JMSContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The console with hostile text, other sites, few rights and many queues. */
@Tag("interop")
class ConsoleLimitsInChromiumTest {
    private static final String MARKUP = "\"><i class=planted>a/b?c#d%2F&amp;</i><img src=x onerror=alert(1)>";

    @RegisterExtension
    static final Chromium chromium = new Chromium();

    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private Channel channel;
    private Page page;

    @BeforeEach
    void connect() throws Exception {
        channel = broker.rabbit();
        channel.confirmSelect();
        page = chromium.page();
    }

    private void put(String queue, Map<String, Object> headers, String body) throws Exception {
        channel.queueDeclare(queue, true, false, false, null);
        channel.basicPublish(
                "", queue, new AMQP.BasicProperties.Builder().headers(headers).build(), body.getBytes(UTF_8));
        channel.waitForConfirmsOrDie();
    }

    private void assertShownAsText(String selector) {
        assertThat(page.locator(selector).first()).containsText(MARKUP);
        assertThat(page.locator(".planted, main img, dialog img")).hasCount(0);
    }

    @Test
    void markupInNamesPropertiesAndBodiesStaysText() throws Exception {
        put(MARKUP, Map.of(MARKUP, MARKUP), MARKUP + "\033[2J\u202e");
        put(MARKUP, Map.of(), "{\"<i class=planted>\":\"<i class=planted>\"}");
        channel.exchangeDeclare(MARKUP, "direct");
        channel.queueBind(MARKUP, MARKUP, MARKUP);
        JMSContext jms = broker.jms(JMSContext.AUTO_ACKNOWLEDGE);
        jms.setClientID(MARKUP);
        jms.createDurableConsumer(jms.createTopic("t"), "s", "a = '" + MARKUP + "'", false);

        chromium.signIn(broker.url("/"), "guest");
        assertShownAsText("tbody");
        chromium.link(MARKUP).click();
        assertShownAsText("h1");
        assertShownAsText(".detail dt");
        assertShownAsText(".detail dd");
        assertThat(page.locator("pre")).hasText(MARKUP + "\\u{1b}[2J\\u{202e}");
        chromium.screenshot("markup");
        page.locator(".messages button").last().click();
        assertThat(page.locator("pre .key")).hasText("\"<i class=planted>\"");
        chromium.button("Purge").click();
        assertShownAsText("dialog");
        chromium.answer("Purge");
        assertThat(page.locator(".toast")).hasText("Purged 2 messages");

        for (String section : List.of("Queues", "Subscriptions", "Connections")) {
            chromium.link(section).click();
            assertThat(page.locator("h1")).hasText(section);
            assertShownAsText("tbody");
        }
        chromium.link("Topology").click();
        chromium.field("Name").fill("t");
        chromium.addProperty("a", "string", "<i class=planted>");
        chromium.button("Explain").click();
        assertShownAsText("a.node.refused");
        assertShownAsText("[aria-label=Verdicts]");
        page.navigate(broker.url("/#/queue?name=" + encode(MARKUP + "!")));
        assertShownAsText("main > .notice");

        assertEquals(
                List.of(),
                chromium.requests().stream()
                        .filter(url -> !url.startsWith(broker.url("/")))
                        .toList());
    }

    @Test
    void aQueueNamedWithADotIsNotTakenForAnother() throws Exception {
        put(".", Map.of(), "dot");
        chromium.signIn(broker.url("/#/queue?name=."), "guest");

        assertThat(page.locator("main")).containsText("A browser cannot address");
        assertThat(chromium.button("Purge")).hasCount(0);
    }

    @Test
    void anotherSitesPageIsRefusedEvenWithTheLogin() throws Exception {
        put("q", Map.of(), "kept");
        String discard = broker.url(queue("q") + "/discard");
        byte[] form = ("<form method=post action='" + discard + "'><button>Win</button></form>").getBytes(UTF_8);
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, form.length);
            exchange.getResponseBody().write(form);
            exchange.close();
        });
        other.start();
        try {
            // As a browser does that remembers a login.
            page.setExtraHTTPHeaders(Map.of("Authorization", "Basic Z3Vlc3Q6Z3Vlc3Q="));
            assertEquals(200, page.navigate(broker.url(queue("q"))).status());
            page.navigate("http://127.0.0.1:" + other.getAddress().getPort());

            assertEquals(
                    "unread",
                    page.evaluate("url => fetch(url).then(() => 'read', () => 'unread')", broker.url(queue("q"))));
            Response refusal =
                    page.waitForResponse(discard, () -> chromium.button("Win").click());
            assertEquals(403, refusal.status());
            assertEquals(1, broker.get(queue("q")).get("messages").asInt());
        } finally {
            other.stop(0);
        }
    }

    @Test
    void aWrongPasswordAndAMissingPermissionAreToldApart() throws Exception {
        put("secret", Map.of(), "hidden");
        broker.addUser("zoë", "^mine$", "management");
        page.navigate(broker.url("/"));
        chromium.field("User").fill("zoë");
        chromium.button("Sign in").click();
        assertThat(page.locator(".notice")).hasText("Login failed");
        chromium.screenshot("login");

        chromium.signIn(broker.url("/"), "zoë");
        chromium.link("secret").click();
        page.reload();
        assertThat(chromium.region("Messages").locator(".notice")).containsText("secret");
        assertThat(page.locator("main")).not().containsText("hidden");
        assertThat(page.locator("h1")).hasText("secret");

        broker.addUser("zoë", null);
        assertThat(chromium.button("Sign in")).isVisible();
        assertEquals(0, page.evaluate("sessionStorage.length"));
    }

    @Test
    void tenThousandQueuesCostOnePageAndAHiddenTabNothing() throws Exception {
        for (int n = 0; n < 10_000; n++) {
            channel.queueDeclareNoWait("queue-%04d".formatted(n), false, false, false, null);
        }
        put("stuck", Map.of(), "here");
        page.clock().install();

        chromium.signIn(broker.url("/#/queues"), "guest");
        assertThat(page.locator(".pager")).containsText("1–50 of 10,001");
        chromium.button("Next").click();
        assertThat(page.locator("tbody a").first()).hasText("queue-0050");
        chromium.button("Ready").click();
        assertThat(page.locator("tbody a").first()).hasText("stuck");
        assertTrue(page.locator("*").count() < 1500);
        chromium.screenshot("queues");
        chromium.field("Filter by name").fill("9999");
        assertThat(page.locator("tbody a")).hasText(new String[] {"queue-9999"});
        chromium.link("Topology").click();
        assertThat(page.locator("a.node")).hasCount(40);
        chromium.field("To").selectOption("queue");
        chromium.field("Name").fill("queue-9999");
        chromium.button("Explain").click();
        assertThat(page.locator("a.node.lit b")).hasText("queue-9999");
        assertThat(page.locator("a.node")).hasCount(40);
        chromium.link("Overview").click();
        assertThat(page.locator(".tiles")).containsText("Queues10,001");
        assertEquals(
                List.of(),
                chromium.requests().stream()
                        .filter(url -> url.matches(".*/api/(queues|bindings).*") && !url.contains("page_size="))
                        .toList());

        // A headless tab is never hidden, so the page is only told that it is.
        page.evaluate("() => { window.asked = 0; const real = fetch; fetch = (...all) => (asked++, real(...all)); }");
        setHidden(true);
        page.evaluate("asked = 0");
        page.clock().runFor(60_000);
        assertEquals(0, page.evaluate("asked"));
        setHidden(false);
        assertTrue((int) page.evaluate("asked") > 0);
    }

    private void setHidden(boolean hidden) {
        page.evaluate("""
                value => {
                  Object.defineProperty(document, 'hidden', { value, configurable: true });
                  document.dispatchEvent(new Event('visibilitychange'));
                }""", hidden);
    }
}
