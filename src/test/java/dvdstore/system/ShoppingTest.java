package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.Product;
import dvdstore.system.support.Browser;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Model;
import dvdstore.system.support.Servers;
import dvdstore.web.WebTier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;

/** A person in a real browser, without JavaScript. */
class ShoppingTest {
    private ChromeDriver browser;

    private void type(String field, String text) {
        browser.findElement(By.name(field)).clear();
        browser.findElement(By.name(field)).sendKeys(text);
    }

    private void click(String text, String expected) {
        browser.findElement(By.xpath("//*[self::button or self::a][.='" + text + "']"))
                .click();
        browser.findElement(By.xpath("//main[contains(., '" + expected + "')]"));
    }

    @Test
    void registersSearchesReviewsAndBuys() {
        String url = Servers.POSTGRESQL.store();
        Product product = Model.STORE.product(7);
        browser = Browser.open(false);
        try (WebTier tier = InProcess.tier(url)) {
            browser.get("http://127.0.0.1:" + tier.port());
            click("Register", "Postal code");

            Stream.of("username", "password", "firstname", "lastname", "address1", "city", "zip", "email", "phone")
                    .forEach(field -> type(field, "Zoë <i>"));
            type("creditcard", "0011 2233 4455 6677");
            browser.findElement(By.tagName("button")).click();
            assertThat(browser.findElement(By.id("message")).getText()).contains("Welcome, Zoë <i>", "•••• 6677");
            click("Join", "Level");
            click("Join for a year", "now a member");
            click("Find a DVD", "Specials in");
            type("browse_title", product.title());
            browser.findElement(By.cssSelector(".search button")).click();
            click(product.title(), "Write a review");
            type("review_summary", "<script>no</script>");
            type("review_text", "No Reviews Found & 'more'");
            click("Send", "Your review is in");
            click("Read it", "<script>no</script>");
            assertThat(browser.findElement(By.tagName("article")).getText())
                    .contains("No Reviews Found & 'more'", "Rated 5 stars");
            click("Rate", "10 out of 10");
            click("Find a DVD", "Specials in");
            type("browse_title", product.title());
            browser.findElement(By.cssSelector(".search button")).click();
            browser.findElement(By.name("item")).click();
            click("Add to cart", "Before tax");
            type("quan", "2");
            click("Update", product.price().add(product.price()).toString());
            click("Buy", "ORDER NUMBER");
            click("Cart", "Your cart is empty");
            click("Sign out", "User name");
            type("username", "Zoë <i>");
            type("password", "Zoë <i>");
            browser.findElement(By.tagName("button")).click();
            assertThat(browser.findElement(By.tagName("table")).getText()).contains(product.title());
            assertThat(InProcess.number(url, "SELECT quantity FROM orderlines1 WHERE orderid > 1200 AND prod_id = 7"))
                    .isEqualTo(2);
        } finally {
            browser.quit();
        }
    }
}
