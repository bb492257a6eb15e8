package dvdstore.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** The installed Chromium, which can reach nothing but this machine. */
public final class Browser {
    /**
     * Debian's Chromium without its own windows, which take half of its CPU. The script of this name on the PATH would leave
     * it running.
     */
    private static final Path SHELL = Path.of("/usr/lib/chromium/chromium-headless-shell");

    /** One browser reads all reports. */
    private static ChromeDriver reader;

    private Browser() {}

    public static ChromeDriver open(boolean javaScript) {
        ChromeOptions options = new ChromeOptions()
                .setBinary((Files.isExecutable(SHELL) ? SHELL : Program.require("chromium")).toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1100,900",
                        "--blink-settings=scriptEnabled=" + javaScript);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        ChromeDriver browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Program.require("chromedriver").toFile())
                        .build(),
                options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
        return browser;
    }

    /** Opens a report, and requires that it draws every chart, fetches nothing and logs nothing. Gives its text. */
    public static synchronized String readReport(Path folder) {
        if (reader == null) {
            reader = open(true);
            Scratch.closeAtExit(reader::quit);
        }
        ChromeDriver browser = reader;
        browser.get(folder.resolve("report.html").toUri().toString());
        assertThat((Long) browser.executeScript("return document.querySelectorAll('figure canvas').length"))
                .isPositive()
                .isEqualTo(browser.executeScript("return document.querySelectorAll('figure').length"));
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
        // The full browser's start page logs too.
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
                .filteredOn(entry -> !entry.getMessage().startsWith("chrome"))
                .isEmpty();
        return (String) browser.executeScript("return document.body.innerText");
    }
}
