package dvdstore.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dvdstore.report.view.Chart;
import dvdstore.report.view.Document;
import dvdstore.report.view.Grid;
import dvdstore.report.view.internal.Opening;
import dvdstore.report.view.internal.Page;
import dvdstore.report.view.internal.Plot;
import dvdstore.report.view.internal.Section;
import dvdstore.system.support.Browser;
import dvdstore.system.support.Scratch;
import dvdstore.system.support.Wait;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.w3c.dom.NodeList;

/** A made-up report in a real browser, opened as a file. */
@SuppressWarnings("deprecation") // The released way to make a page leads to the same template.
class ReportPageTest {
    private static final Path FOLDER = Scratch.path("page");
    private static final String HOSTILE = "=Zoë <b>\"1\", 2";
    private static final String LONG_NAME = "jdbc:postgresql://" + "database.".repeat(12) + "example/store";
    private static ChromeDriver browser;

    /** Written as the script reads it. The ends win over the margins. */
    private static final String LOPSIDED = """
            <section><figure data-chart='{"title": "Lopsided", "xLabel": "disk", "yLabel": "ms", "style": "BARS",
              "x": [0, 1, 2], "xNames": ["data", "=index", "log"], "bands": [],
              "series": [{"name": "p95", "y": [20, 10, 10], "margins": [1, 1, 99],
                          "lows": [-10, 5, null], "highs": [70, null, null]}]}'>
            <figcaption>Lopsided</figcaption></figure></section>
            """;

    private static List<Double> values(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).boxed().toList();
    }

    private static Chart overTime(String title, Stream<Chart.Series> series) {
        return new Chart(
                title,
                "time",
                values(120, second -> second + 0.5),
                List.of(),
                series.toList(),
                List.of(new Chart.Band("event", "move\u0007disk", 50, 60)));
    }

    private static Document document() {
        Chart lines = overTime(
                        "Each target",
                        IntStream.rangeClosed(1, 40)
                                .mapToObj(n -> new Chart.Series("vm" + n, values(120, second -> 100 * n), false)))
                .withYLabel("orders a minute");
        Chart areas = overTime(
                        "Waits",
                        Stream.of("CPU", "log").map(name -> new Chart.Series(name, values(120, second -> 40), false)))
                .withStackedAreas();
        Chart bars = new Chart(
                        "Change, %",
                        "disk",
                        List.of(0.0, 1.0, 2.0),
                        List.of("data", "index", "log"),
                        List.of(new Chart.Series(HOSTILE, List.of(20.0, Double.NaN, -10.0), false)
                                .withMargins(List.of(5.0, Double.NaN, Double.NaN))),
                        List.of())
                .withBars();
        Grid study = new Grid(
                        1,
                        List.of("disk", "OPM", "change"),
                        List.of(List.of(HOSTILE, "12,345", "-5.0%"), List.of("log", "-", "+1.5%")))
                .withCaption("Moved disks");
        Grid wide = new Grid(
                1,
                IntStream.rangeClosed(0, 40).mapToObj(n -> "vm-" + n).toList(),
                List.of(IntStream.rangeClosed(0, 40)
                        .mapToObj(n -> n == 0 ? "http://" + "long".repeat(60) : "1,234,567")
                        .toList()));
        return new Document(
                "Study",
                "made up",
                "An answer.",
                List.of(),
                List.of(),
                List.of(
                        new Document.Section("Results", "", List.of(lines, areas, bars), List.of(study), "")
                                .withTablesFirst(),
                        new Document.Section("Detail", "", List.of(), List.of(wide), "").withCollapsed()));
    }

    private static String secondPage() {
        Chart twin = overTime(
                "Twin", Stream.of(1, 2).map(n -> new Chart.Series(LONG_NAME + n, values(120, second -> n), false)));
        Grid sorted = new Grid(
                        1,
                        List.of("target", "change"),
                        List.of(
                                List.of("vm10", "900"),
                                List.of("vm2", "-"),
                                List.of("vm1", "1,200"),
                                List.of("vm3", "-5")))
                .withCaption("Twin");
        // Narrow figures and wide verdicts: cut by width alone, a part would end on a figure.
        Function<String, List<String>> row = name -> Stream.concat(
                        Stream.of(name, "missed"),
                        IntStream.range(0, 24).mapToObj(n -> n % 2 == 0 ? "+1%" : "too noisy: needs 4 minutes"))
                .toList();
        Grid verdicts = new Grid(
                2,
                Stream.concat(
                                Stream.of("point", "limits"),
                                IntStream.range(0, 24).mapToObj(n -> (n % 2 == 0 ? "f" : "v") + n / 2))
                        .toList(),
                List.of(row.apply("a"), row.apply("b")));
        return new Document(
                        "Second",
                        "made up",
                        "An answer.",
                        List.of(),
                        List.of(),
                        List.of(
                                new Document.Section("Twins", "", List.of(twin, twin), List.of(sorted), ""),
                                new Document.Section("Verdicts", "", List.of(), List.of(verdicts), "")))
                .html()
                .replace("<script>", LOPSIDED + "<script>");
    }

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(
                Files.createDirectories(FOLDER).resolve("report.html"),
                document().html());
        Files.writeString(FOLDER.resolve("second.html"), secondPage());
        browser = Browser.open(true);
        browser.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", FOLDER.toString()));
    }

    @AfterAll
    static void quit() {
        if (browser != null) {
            browser.quit();
        }
    }

    @BeforeEach
    void open() {
        browser.get(FOLDER.resolve("report.html").toUri().toString());
    }

    private static void openSecondPage() {
        browser.get(FOLDER.resolve("second.html").toUri().toString());
    }

    @AfterEach
    void nothingFailedOrWasBlocked() {
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
                .filteredOn(entry -> !entry.getMessage().startsWith("chrome"))
                .isEmpty();
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static void click(String title, String button) {
        browser.findElement(By.xpath("//*[(figcaption|h3)='" + title + "']//button[.='" + button + "']"))
                .click();
    }

    private static Path saved(String title, String button, String name) {
        Path file = FOLDER.resolve(name);
        click(title, button);
        Wait.until(name, () -> file.toFile().length() > 0);
        return file;
    }

    private static List<String> inSvg(Path file, String path) throws Exception {
        NodeList nodes = (NodeList) XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(file.toFile()),
                        XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(n -> nodes.item(n).getTextContent())
                .toList();
    }

    @SuppressWarnings("unchecked")
    private static <T> List<T> each(String selector, String expression) {
        return (List<T>) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(it => " + expression + ")", selector);
    }

    private static Actions pointer() {
        return new Actions(browser, Duration.ZERO);
    }

    @Test
    void chartsSaveWithTheirTitleLegendAndUnit() throws Exception {
        Path lines = saved("Each target", "Save SVG", "each-target.svg");
        assertThat(inSvg(lines, "//text")).contains("Each target", "orders a minute", "vm1", "vm40", "move disk");
        assertThat(inSvg(lines, "//g[@class='marks']//path")).hasSize(40);
        assertThat(lines)
                .content(UTF_8)
                .contains("xmlns=\"http://www.w3.org/2000/svg\"")
                .doesNotContain("<image");
        assertThat(inSvg(saved("Change, %", "Save SVG", "change-percent.svg"), "//text"))
                .contains(HOSTILE, "index", "-10");

        BufferedImage picture =
                ImageIO.read(saved("Waits", "Save PNG", "waits.png").toFile());
        assertThat(picture.getWidth()).isEqualTo(3_040);
        assertThat(IntStream.range(0, picture.getHeight())
                        .mapToObj(y -> picture.getRGB(800, y))
                        .distinct())
                .as("white, then the second area on the first")
                .containsSubsequence(0xffffffff, 0xffe8710a, 0xff1f5fbf);
    }

    @Test
    void barsAndErrorBarsAreToScaleAndAreasAddUp() {
        List<Number> heights = each("figure:nth-of-type(3) .marks path", "it.getBBox().height");
        // The bars span -10 to 20, and the one error bar 15 to 25.
        assertThat(heights.get(0).doubleValue() / heights.get(1).doubleValue()).isCloseTo(3, withinPercentage(1));
        assertThat(each("figure:nth-of-type(2) .axes > text", "it.textContent")).contains("80");
    }

    @Test
    void aTableSavesAndCopiesAsNumbers() {
        assertThat(saved("Moved disks", "Save CSV", "moved-disks.csv"))
                .content(UTF_8)
                .isEqualTo("\ufeffdisk,OPM,change %\r\n\"'=Zoë <b>\"\"1\"\", 2\",12345,-5.0\r\nlog,,1.5\r\n");
        click("Moved disks", "Copy");
        browser.executeScript("document.body.prepend(document.createElement('textarea'))");
        find("textarea").sendKeys(Keys.SHIFT, Keys.INSERT);
        assertThat(find("textarea").getDomProperty("value"))
                .startsWith("disk\tOPM\tchange %\n\"'=Zoë")
                .endsWith("\t12345\t-5.0\nlog\t\t1.5\n");
    }

    @Test
    void fortyLinesDifferAndThePointerNamesOneWithoutMovingTheLegend() {
        assertThat(each(
                        "figure:first-of-type .marks path",
                        "it.getAttribute('stroke') + it.getAttribute('stroke-dasharray')"))
                .hasSize(40)
                .doesNotHaveDuplicates();
        String places = "it.getBoundingClientRect().x + ' ' + (it.getBoundingClientRect().y + scrollY)";
        List<String> before = each(".legend text", places);
        pointer()
                .moveToElement(find("figure:first-of-type .marks g:nth-child(20)"))
                .perform();
        assertThat(find(".tip .nearest").getText()).contains("vm20", "2,000");
        assertThat(each(".legend text", places)).isEqualTo(before);

        pointer().click(find("[data-series='39']")).perform();
        assertThat(each("figure:first-of-type .marks path", "1")).hasSize(39);
    }

    @Test
    void aZoomMovesAllChartsOverTimeUntilItIsReset() {
        List<String> whole = each(".axes .x", "it.textContent");
        pointer()
                .moveToElement(find("figure:first-of-type .marks g:nth-child(20)"))
                .clickAndHold()
                .moveByOffset(100, 0)
                .release()
                .perform();
        List<String> zoomed = each(".axes .x", "it.textContent");
        assertThat(zoomed.get(0)).isEqualTo(zoomed.get(1)).contains("1:10").doesNotContain("0:50", "1:20");
        assertThat(zoomed.get(2)).isEqualTo(whole.get(2));
        click("Waits", "Reset zoom");
        assertThat(each(".axes .x", "it.textContent")).isEqualTo(whole);
    }

    @Test
    void theHoverBoxShowsLongNamesWhole() {
        openSecondPage();
        pointer().moveToElement(find(".picture")).perform();
        assertThat(find(".tip").getText()).contains(LONG_NAME + 1, LONG_NAME + 2);
        assertThat(each(".tip, .tip span", "it.scrollWidth > it.clientWidth")).containsOnly(false);
    }

    @Test
    void chartsAndTablesWithOneTitleSaveUnderDifferentNames() {
        openSecondPage();
        browser.executeScript(
                "window.names = []; HTMLAnchorElement.prototype.click = function () { names.push(this.download) }");
        each("section:first-of-type .tools button", "/SVG|CSV/.test(it.textContent) && it.click()");
        assertThat(browser.executeScript("return names"))
                .isEqualTo(List.of("twin.svg", "twin.csv", "twin-2.svg", "twin-2.csv", "twin-3.csv"));
    }

    @Test
    void aHeadingSortsByMouseOrKeyboardAndTheCsvFollows() {
        openSecondPage();
        String table = "[data-name=Twin] ";
        Supplier<List<String>> targets = () -> each(table + "td:first-child", "it.textContent");

        find(table + "th").click();
        assertThat(targets.get()).containsExactly("vm1", "vm2", "vm3", "vm10");

        find(table + "th button").sendKeys(Keys.TAB);
        pointer().sendKeys(Keys.ENTER).perform();
        assertThat(targets.get()).containsExactly("vm3", "vm10", "vm1", "vm2");
        pointer().sendKeys(Keys.SPACE).perform();
        assertThat(targets.get()).containsExactly("vm1", "vm10", "vm3", "vm2");
        assertThat(each(table + "th", "it.ariaSort")).containsExactly(null, "descending");

        find(table + ".tools button:last-child").click();
        Path csv = FOLDER.resolve("twin-3.csv");
        Wait.until("the CSV", () -> csv.toFile().length() > 0);
        assertThat(csv).content(UTF_8).isEqualTo("\ufefftarget,change\r\nvm1,1200\r\nvm10,900\r\nvm3,-5\r\nvm2,\r\n");

        find(table + "th.figure").click();
        assertThat(targets.get()).containsExactly("vm10", "vm2", "vm1", "vm3");
    }

    @Test
    void printKeepsAVerdictWithItsFigure() {
        openSecondPage();
        browser.executeScript("dispatchEvent(new Event('beforeprint'))");
        List<String> parts = each("[data-name=Verdicts] thead tr", "[...it.cells].map(th => th.textContent).join(' ')");
        assertThat(parts).hasSizeGreaterThan(1).allMatch(part -> part.matches("point( limits)?( f(\\d+) v\\3)+"));
        assertThat(String.join(" ", parts))
                .containsOnlyOnce("limits")
                .containsSubsequence(
                        IntStream.range(0, 12).mapToObj(n -> "v" + n).toList());
    }

    @Test
    void lopsidedErrorBarsAreToScaleAndShowUnderThePointerAndInTheCsv() {
        openSecondPage();
        String chart = "section:last-of-type ";
        List<Number> heights = each(chart + ".marks path", "it.getBBox().height");
        // The bars span 0 to 20, and the error bars -10 to 70.
        assertThat(heights.get(1).doubleValue() / heights.get(0).doubleValue()).isCloseTo(4, withinPercentage(1));
        assertThat(each(chart + ".axes > text", "it.textContent"))
                .contains("60")
                .doesNotContain("100");
        assertThat(saved("Lopsided", "Save CSV", "lopsided.csv"))
                .content(UTF_8)
                .isEqualTo(
                        "\ufeffdisk,p95 ms,p95 low ms,p95 high ms\r\ndata,20,-10,70\r\n'=index,10,5,\r\nlog,10,,\r\n");
        pointer().moveToElement(find(chart + ".picture")).perform();
        assertThat(find(chart + ".tip").getText()).contains("10 (5 to unknown)");
    }

    @Test
    void aChartsCsvHasMarginsAndLeavesOutHiddenLines() {
        assertThat(saved("Change, %", "Save CSV", "change-percent.csv"))
                .content(UTF_8)
                .startsWith("\ufeffdisk,\"'=Zoë")
                .endsWith(" margin\"\r\ndata,20,5\r\nindex,,\r\nlog,-10,\r\n");
        pointer().click(find("figure:nth-of-type(2) [data-series='0']")).perform();
        assertThat(saved("Waits", "Save CSV", "waits.csv"))
                .content(UTF_8)
                .startsWith("\ufeffseconds,log\r\n0.5,40\r\n")
                .hasLineCount(121);
    }

    @Test
    void theAnswerItsCaveatsAndThreeChartsFitTheFirstScreenOfALaptop() throws IOException {
        Chart bars = new Chart(
                        "Took",
                        "disk",
                        List.of(0.0),
                        List.of("log"),
                        List.of(new Chart.Series("s", List.of(9.0), false)),
                        List.of())
                .withBars();
        Plot plot = new Plot(bars, List.of(List.of(new Plot.Value("log", "s", 9, 8, 10, "9.0 ± 1.0", true))), true);
        Opening opening = new Opening("A caveat. ".repeat(30), List.of(plot, plot, plot), "", "");
        List<Section> sections =
                Collections.nCopies(4, Section.of("More", "Text.").withCollapsed());
        Page page = new Page("Study", "made up", "A long answer. ".repeat(22), List.of(), List.of(), sections, opening);
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 1_366, "height", 768, "deviceScaleFactor", 1, "mobile", false));
        try {
            browser.get(Files.writeString(FOLDER.resolve("first.html"), page.html())
                    .toUri()
                    .toString());
            assertThat(each(".answer, .caveats, .lead figure", "it.getBoundingClientRect().bottom < 768"))
                    .hasSize(5)
                    .containsOnly(true);
            assertThat(each("figure:first-child .note", "it.textContent")).containsExactly("✕ 9.0", "± 1.0");
            find("nav a:last-child").click();
            assertThat(each("details", "it.open")).containsExactly(false, false, false, true);
        } finally {
            browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void aTableThatIsCutIsSortedInAllOfItsParts() {
        openSecondPage();
        String names = "[data-name=Verdicts] tbody tr:first-child td:first-child";
        assertThat(each(names, "it.textContent")).hasSizeGreaterThan(1).containsOnly("a");
        find("[data-name=Verdicts] table:last-child th").click();
        find("[data-name=Verdicts] table:last-child th").click();
        assertThat(each(names, "it.textContent")).hasSizeGreaterThan(1).containsOnly("b");
    }

    @Test
    void aWideTableIsCutToFitTheWindowAndThePrintedPage() {
        String overflows = "it.scrollWidth > it.clientWidth";
        find("summary").click();
        Wait.until("its parts", () -> each("details table", "1").size() > 1);
        assertThat(each("html, details .scrolls", overflows)).containsExactly(false, false);
        assertThat(each("details td.figure", "it.textContent")).hasSize(40);
        find("summary").click();
        browser.executeScript("dispatchEvent(new Event('beforeprint')); document.body.style.width = '180mm'");
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        try {
            assertThat(each("details[open] .scrolls", overflows)).containsExactly(false);
            assertThat(each("details td.figure", "it.textContent")).hasSize(40);
            assertThat(ReportPageTest.<Number>each("table", "parseFloat(getComputedStyle(it).fontSize)"))
                    .allMatch(pixels -> pixels.doubleValue() >= 8);
            assertThat(each(".tools button", "it.checkVisibility()")).containsOnly(false);
        } finally {
            browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
        }
        browser.executeScript("dispatchEvent(new Event('afterprint'))");
        assertThat(each("details:not([open]) td.figure", "1")).hasSize(40);
    }
}
