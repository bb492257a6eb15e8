package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.selftest.internal.Model;
import dvdstore.store.Product;
import dvdstore.store.Session;
import dvdstore.store.Workload;
import dvdstore.system.support.Browser;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Servers;
import dvdstore.system.support.Tab;
import dvdstore.system.support.Wait;
import dvdstore.system.support.Web;
import dvdstore.web.WebTier;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** A person in a real browser, without JavaScript. Each test is a customer of its own. */
@Order(2)
class ShoppingTest {
    private static final String DATABASE = "shopping";
    private static final String LOADED_ORDERS = "1200";

    private static String url;
    private static WebTier tier;
    private static ChromeDriver browser;
    private static Tab tab;

    private int customer;

    @BeforeAll
    static void start() {
        url = Servers.POSTGRESQL.load(DATABASE, Workload.DS3, 2, 2);
        tier = InProcess.tier(url);
        browser = Browser.open(false);
        tab = new Tab(browser);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
        if (tier != null) {
            tier.close();
        }
    }

    private static String root(WebTier tier) {
        return "http://127.0.0.1:" + tier.port();
    }

    private void open(String page) {
        open(tier, page);
    }

    private void open(WebTier tier, String page) {
        browser.get(root(tier) + "/ds3/" + page + (page.contains("?") ? "&" : "?") + "customerid=" + customer);
    }

    private void openReviews(int product) {
        open("dsgetreviews.php?details=yes&getreviewtype=noorder&limit_num=10&productid=" + product);
    }

    private long orders() {
        return InProcess.number(
                url, "SELECT count(*) FROM orders1 WHERE orderid > " + LOADED_ORDERS + " AND customerid = " + customer);
    }

    private static List<String> quantities() {
        return tab.all("[name=quan]", "value");
    }

    private static void fillRegistration(String name) {
        Stream.of("username", "password", "firstname", "lastname", "address1", "city", "zip", "email", "phone")
                .forEach(field -> tab.type(field, name));
        tab.type("creditcard", "0011 2233 4455 6677");
    }

    /** The table stays locked until both requests are in the tier, so the second always overtakes the first's answer. */
    private static void doubleClick(By button, String table, String expected) {
        try (Session blocker = InProcess.database(url).open()) {
            blocker.execute("BEGIN; LOCK TABLE " + table + " IN EXCLUSIVE MODE");
            CompletableFuture<Void> released = CompletableFuture.runAsync(
                    () -> {
                        try {
                            Wait.until("both clicks", () -> writesUnderWay() == 2);
                        } finally {
                            blocker.execute("COMMIT");
                        }
                    },
                    task -> new Thread(task).start());
            new Actions(browser)
                    .moveToElement(browser.findElement(button), 0, 0)
                    .click()
                    .pause(Duration.ofMillis(200))
                    .click()
                    .perform();
            released.join();
        }
        tab.shows(expected);
    }

    private static long writesUnderWay() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> Stream.of(thread.getValue())
                        .anyMatch(frame -> frame.getClassName().equals("dvdstore.web.Submissions")))
                .count();
    }

    private static By button(String text) {
        return By.xpath("//button[.='" + text + "']");
    }

    @Test
    void registersSearchesReviewsAndBuys() {
        Product product = Model.STORE.product(7);
        browser.get(root(tier));
        tab.click("Register", "Postal code");
        fillRegistration("Zoë <i>");
        doubleClick(button("Register"), "customers1", "You are registered");
        assertThat(tab.text("#message")).contains("Welcome, Zoë <i>", "•••• 6677");
        tab.click("Join", "Level");
        doubleClick(button("Join for a year"), "membership1", "now a member");
        tab.click("Find a DVD", "Specials in");
        tab.enter("browse_title", product.title(), "Price");
        tab.click(product.title(), "Write a review");
        tab.type("review_summary", "<script>no</script>");
        tab.type("review_text", "No Reviews Found & 'more'");
        tab.click("Send", "Your review is in");
        assertThat(tab.text("article")).contains("<script>no</script>", "No Reviews Found & 'more'", "Rated 5 stars");
        tab.click("Search", "Specials in");
        tab.enter("browse_title", product.title(), "Price");
        tab.field("item").click();
        tab.click("Add to cart", "Before tax");
        tab.type("quan", "2");
        tab.click("Update", product.price().add(product.price()).toString());
        tab.click("Buy", "ORDER NUMBER");
        tab.click("Cart", "Your cart is empty");
        tab.click("Sign out", "User name");
        tab.type("username", "Zoë <i>");
        tab.enter("password", "wrong", "No one in this store");
        tab.enter("password", "Zoë <i>", "Welcome back");
        assertThat(tab.text("table")).contains(product.title());
        tab.click("All your orders", "× 2");
        assertThat(InProcess.number(
                        url, "SELECT quantity FROM orderlines1 WHERE prod_id = 7 AND orderid > " + LOADED_ORDERS))
                .isEqualTo(2);
    }

    @Test
    void aPurchaseIsChargedOnceAfterADoubleClickAReloadOrASecondTab() {
        customer = 11;
        open("cart.html?item=11");
        doubleClick(button("Buy"), "cust_hist1", "Your order is placed");
        String receipt = tab.text("h2");
        tab.reload("ORDER NUMBER");
        assertThat(tab.text("h2")).isEqualTo(receipt);
        assertThat(orders()).isEqualTo(1);

        open("cart.html?item=11");
        tab.inAnother(() -> {
            open("dspurchase.php");
            tab.click("Buy", "Your order is placed");
        });
        tab.click("Buy", "charged only once");
        assertThat(orders()).as("the same DVD again, on purpose").isEqualTo(2);
    }

    @Test
    void aReviewAndARatingCountOnceAfterADoubleClickOrAReload() {
        customer = 12;
        String reviews = "SELECT count(*) FROM reviews1";
        String ratings = "SELECT count(*) FROM reviews_helpfulness1";
        long reviewsBefore = InProcess.number(url, reviews);
        long ratingsBefore = InProcess.number(url, ratings);
        openReviews(12);
        tab.type("review_summary", "Once");
        // As long as the box allows, where the browser counts a line break as one character and sends two.
        browser.executeScript("arguments[0].value = 'a\\n'.repeat(2000)", tab.field("review_text"));
        doubleClick(button("Send"), "reviews1", "Your review is in");
        tab.reload("Once");
        doubleClick(button("Rate"), "reviews_helpfulness1", "Your points are counted");
        tab.reload("Newest reviews first");
        assertThat(tab.text("article")).contains("Once", "10 points");
        assertThat(InProcess.number(url, reviews)).isEqualTo(reviewsBefore + 1);
        assertThat(InProcess.number(url, ratings)).isEqualTo(ratingsBefore + 1);
    }

    @Test
    void aPurchaseThatTimedOutIsInDoubtUntilItShowsAndIsNotRepeated() {
        customer = 13;
        WebTier.Options options = new WebTier.Options("127.0.0.1", 0, 2, Duration.ofMinutes(1), Duration.ofSeconds(3));
        try (WebTier impatient = WebTier.start(InProcess.database(url), options);
                Session blocker = InProcess.database(url).open()) {
            open(impatient, "cart.html?item=13");
            blocker.inTransaction(() -> {
                blocker.execute("LOCK TABLE cust_hist1 IN EXCLUSIVE MODE");
                tab.click("Buy", "That may have gone through");
                assertThat(tab.text("main")).doesNotContain("failed", "Try again");
                tab.reload("That may have gone through");
                assertThat(InProcess.waitingForLocks(url)).isEqualTo(1);
                tab.inAnother(() -> {
                    open("dspurchase.php");
                    tab.shows("It can still go through");
                });
            });
            Wait.until("the late commit", () -> orders() == 1);
            tab.click("See whether it did", "Your purchase went through");
            tab.shows("Your cart is empty");
        }
        assertThat(orders()).isEqualTo(1);
    }

    @Test
    void eachSearchBoxSearchesForWhatIsInIt() {
        customer = 14;
        Product product = Model.STORE.product(500);
        open("shop.html");
        tab.enter("browse_actor", product.actor(), "Price");
        assertThat(tab.text("table")).contains(product.title());
        browser.findElement(By.xpath("//option[.='Drama']")).click();
        browser.findElement(By.cssSelector("button[value=category]")).click();
        browser.findElement(By.xpath("//option[@selected][.='Drama']"));
        open("shop.html");
        tab.enter("review_actor", product.actor(), "starring " + product.actor());
        tab.enter("review_title", product.title(), "for the title “" + product.title());
        tab.click("Add to cart", "Before tax");
        assertThat(tab.text("table")).contains(product.title());
    }

    @Test
    void anErrorPageKeepsTheCustomerAndLeadsOn() {
        customer = 15;
        open("dsgetreviews.php?getreviewtype=date&limit_num=1&productid=1001&storenum=2");
        tab.shows("There is no product 1001");
        assertThat(tab.text("header")).contains("DVD Store 2", "Cart", "Sign out");
        open("no/such/page");
        tab.click("Find a DVD", "Specials in");
        customer = 999_999;
        open("shop.html");
        assertThat(tab.text("header")).doesNotContain("Sign out");
        tab.click("Sign in", "User name");
    }

    @Test
    void theOutagePageHidesTheDatabaseAndTriesAgain() {
        customer = 16;
        String name = "ds_test_" + DATABASE;
        open("cart.html?item=16");
        tab.type("quan", "3");
        try (Session server = InProcess.database(url).server().open()) {
            server.execute("ALTER DATABASE " + name + " ALLOW_CONNECTIONS false");
            try {
                server.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '" + name + "'");
                Wait.until(
                        "a refused connection",
                        () -> Web.get(root(tier) + "/ds3/store.json").body().contains("accepting"));
                tab.click("Buy", "closed for a moment");
                assertThat(browser.getPageSource()).contains("Sign out").doesNotContain("jdbc", "127.0.0.1", "user=");
            } finally {
                server.execute("ALTER DATABASE " + name + " ALLOW_CONNECTIONS true");
            }
        }
        Wait.until("the database", () -> Web.get(root(tier) + "/ds3/store.json").statusCode() == 200);
        tab.click("Try again", "× 3");
        assertThat(orders()).isEqualTo(1);
    }

    @Test
    void registrationHasLimitsAndAChoiceOfStoreAndRefusesBlanks() {
        browser.get(root(tier) + "/ds3/register.html");
        assertThat(tab.all("[type=text], [type=password]", "maxLength")).containsOnly("50");
        assertThat(tab.all("[type=number]", "max")).containsExactly("5", "12", "9999", "150", "2000000000", "2");
        fillRegistration("Ida");
        tab.type("city", "c".repeat(51));
        tab.type("storenum", "2");
        tab.enter("firstname", " \u00a0", "First name holds only blanks");
        assertThat(tab.all("[name=city], [name=storenum], [name=password], [name=creditcard]", "value"))
                .containsExactly("", "c".repeat(50), "", "2");
        tab.type("firstname", "Ida");
        tab.type("creditcard", "1");
        tab.enter("password", "secret", "You sign in to store 2 as Ida");
        assertThat(Stream.of(1, 2)
                        .map(store -> InProcess.number(
                                url, "SELECT count(*) FROM customers" + store + " WHERE username = 'Ida'")))
                .containsExactly(0L, 1L);
    }

    @Test
    void theMembershipPageSaysWhoHasExpiredAndOffersNoSecondOne() {
        InProcess.sql(
                url,
                "UPDATE membership1 SET expiredate = '2020-02-29' WHERE customerid = 20",
                "UPDATE membership1 SET expiredate = '2999-01-01' WHERE customerid = 30");
        customer = 20;
        open("join.html");
        assertThat(tab.text("main")).contains("expired on 2020-02-29", "cannot join again");
        assertThat(tab.all("form", "action")).isEmpty();
        customer = 30;
        open("join.html");
        assertThat(tab.text("main")).contains("until 2999-01-01").doesNotContain("expired");
    }

    @Test
    void theCartKeepsItsChangesAfterAShortStockAndNamesTheDvd() {
        customer = 17;
        InProcess.sql(url, "UPDATE inventory1 SET quan_in_stock = 5 WHERE prod_id IN (17, 18)");
        open("cart.html?item=17&item=18&item=19");
        List<String> typed = List.of("6", "2", "0");
        for (int line = 0; line < typed.size(); line++) {
            browser.findElements(By.name("quan")).get(line).clear();
            browser.findElements(By.name("quan")).get(line).sendKeys(typed.get(line));
        }
        tab.click("Buy", "Insufficient stock");
        assertThat(quantities()).containsExactly("6", "2");
        assertThat(tab.all("tr:has(strong)", "innerText"))
                .singleElement()
                .asString()
                .contains(Model.STORE.product(17).title(), "Only 5 in stock");
        tab.type("quan", "0");
        tab.click("Buy", "× 2");
        assertThat(tab.text("table")).doesNotContain(Model.STORE.product(17).title());
        tab.click("Cart", "Your cart is empty");
    }

    @Test
    void twoTabsShareOneCart() {
        customer = 18;
        open("cart.html?item=21&item=22");
        tab.inAnother(() -> open("cart.html?item=22&was=1&quan=4&item=23&was=1&quan=5"));
        tab.enter("quan", "3", Model.STORE.product(23).title());
        assertThat(quantities()).containsExactly("3", "4", "5");
        tab.inAnother(() -> open("cart.html?item=24"));
        tab.click("Buy", "Your order is placed");
        assertThat(tab.text("table")).doesNotContain(Model.STORE.product(24).title());
        tab.click("Cart", Model.STORE.product(24).title());
        assertThat(quantities()).containsExactly("1");

        tab.inAnother(() -> {
            open("cart.html?item=25");
            tab.click("Buy", "Your order is placed");
        });
        tab.click("Buy", "you placed an order after that cart was shown");
        assertThat(orders()).isEqualTo(2);
    }

    @Test
    void aListThatIsCutOffSaysSoAndOffersMore() {
        customer = 19;
        open("shop.html");
        tab.enter("browse_title", "amberbell", "The list ends after 20");
        tab.click("Show more", "The list ends after 100");
        assertThat(tab.all("[name=item]", "value")).hasSize(100);
        tab.enter("browse_title", Model.STORE.product(3).title(), "Price");
        browser.findElement(By.xpath("//main[not(contains(., 'The list ends'))]"));
        tab.click("Add to cart", "tick the DVDs");

        open("dsbrowsereviews.php?browsereviewtype=title&review_title=amberbell&limit_num=2");
        tab.click("Show more", "The list ends after 10");
        tab.click("Look further", "up to 5000 reviews");
        open("dsgetreviews.php?getreviewtype=date&limit_num=1&productid=3");
        tab.click("Show more", "The list ends after 5");
        assertThat(tab.text("h2")).isEqualTo("Newest reviews first");
    }

    @Test
    void theReviewsPageNamesItsTitleAndItsOrder() {
        customer = 21;
        Product product = Model.STORE.product(40);
        openReviews(40);
        assertThat(tab.text("main")).contains(product.actor(), "Most Helpful reviews first");
        tab.click("Newest first", "Newest reviews first");
        assertThat(tab.text("main")).startsWith(product.title()).doesNotContain("Most Helpful");
        tab.enter("review_stars", "4", "with a score of 4");
        assertThat(tab.text("h1")).isEqualTo(product.title());
        assertThat(tab.all("article", "innerText")).isNotEmpty().allMatch(review -> review.contains("Rated 4 stars"));
    }

    @Test
    void onAPhoneNoPriceBreaksAndNoPageIsWiderThanTheScreen() {
        customer = 22;
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 320, "height", 640, "deviceScaleFactor", 1, "mobile", false));
        try {
            for (String page : List.of(
                    "dsbrowse.php?browsetype=title&browse_title=amberbell&limit_num=100",
                    "cart.html?item=1&quan=1000&item=2&quan=1",
                    "orders.html",
                    "dslogin.php?username=user5&password=password",
                    "dsgetreviews.php?details=yes&getreviewtype=date&limit_num=2&productid=1",
                    "register.html")) {
                open(page);
                assertThat(browser.executeScript("""
                        const page = document.documentElement;
                        const problems = page.scrollWidth > page.clientWidth ? ['width ' + page.scrollWidth] : [];
                        for (const cell of document.querySelectorAll('.products tr > :last-child')) {
                          const text = document.createRange();
                          text.selectNodeContents(cell);
                          if (text.getClientRects().length > 1) problems.push(cell.innerText);
                        }
                        return problems.join();""")).as(page).isEqualTo("");
            }
        } finally {
            browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }
}
