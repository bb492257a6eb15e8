package dvdstore.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** The installed Chromium, which can reach nothing but this machine. */
public final class Browser {
    /** One browser reads all reports. */
    private static ChromeDriver reader;

    private Browser() {}

    public static ChromeDriver open(boolean javaScript) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Program.require("chromium").toFile())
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
                        "--user-data-dir=" + Scratch.path("browser"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setExperimentalOption(
                "prefs", Map.of("profile.managed_default_content_settings.javascript", javaScript ? 1 : 2));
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
        // The browser's own start page logs too.
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
                .filteredOn(entry -> !entry.getMessage().startsWith("chrome"))
                .isEmpty();
        return (String) browser.executeScript("return document.body.innerText");
    }
}
