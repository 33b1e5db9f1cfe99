package io.turnout.management;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The installed Chromium, with a fresh tab for each test. A script's error or a breach of the page's policy fails it. */
final class Chromium implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private static final Path SCREENSHOTS = Path.of("target/screenshots");
    private static final int PATIENCE_MILLIS = 20_000;

    private final List<String> faults = new ArrayList<>();
    private final List<String> requests = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;
    private Page page;

    @Override
    public void beforeAll(ExtensionContext context) {
        playwright = Playwright.create(new Playwright.CreateOptions()
                .setEnv(Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        installed("node").toString())));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(installed("chromium"))
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-quic",
                                "--no-proxy-server",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        faults.clear();
        requests.clear();
        page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1360, 860));
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(faults::add);
        page.onRequest(request -> requests.add(request.url()));
        page.onConsoleMessage(message -> {
            if (message.text().contains("default-src")) {
                faults.add(message.text());
            }
        });
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (context.getExecutionException().isPresent()) {
            screenshot("failed-" + context.getRequiredTestMethod().getName());
        }
        page.close();
        assertThat(faults, empty());
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (playwright != null) {
            playwright.close();
        }
    }

    Page page() {
        return page;
    }

    /** The address of each request so far. */
    List<String> requests() {
        return requests;
    }

    /** Opens the address and signs in, by keyboard, as a user whose password is its name. */
    void signIn(String url, String user) {
        page.navigate(url);
        page.locator("input:focus").waitFor();
        page.keyboard().type(user);
        page.keyboard().press("Tab");
        page.keyboard().type(user + "\n");
        button("Sign out").waitFor();
    }

    Locator button(String name) {
        return find(AriaRole.BUTTON, name);
    }

    Locator link(String name) {
        return find(AriaRole.LINK, name).first();
    }

    Locator region(String name) {
        return find(AriaRole.REGION, name);
    }

    Locator field(String name) {
        return find(AriaRole.TEXTBOX, name)
                .or(find(AriaRole.SEARCHBOX, name))
                .or(find(AriaRole.COMBOBOX, name))
                .last();
    }

    /** Presses a button of the open dialog. */
    void answer(String name) {
        page.locator("dialog")
                .getByText(name, new Locator.GetByTextOptions().setExact(true))
                .click();
    }

    void addProperty(String name, String type, String value) {
        button("Add a property").click();
        field("Property name").fill(name);
        field("Property type").selectOption(type);
        field("Property value").fill(value);
    }

    /** Saves the whole page, in light and in dark, for people to look at. */
    void screenshot(String name) {
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            Path file = SCREENSHOTS.resolve(name + (scheme == ColorScheme.DARK ? "-dark.png" : ".png"));
            page.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(file));
        }
    }

    private Locator find(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private static Path installed(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The console's tests need " + program + " on the PATH"));
    }
}
