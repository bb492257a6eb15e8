package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.selftest.internal.Model;
import dvdstore.store.Product;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Wait;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** The forms that write anything but an order. */
abstract class Writing extends Shopper {
    private long lastReview;
    private long lastRating;

    @BeforeEach
    void noteWhatIsThere() {
        lastReview = InProcess.number(url, "SELECT max(review_id) FROM reviews1");
        lastRating = InProcess.number(url, "SELECT max(review_helpfulness_id) FROM reviews_helpfulness1");
    }

    private long reviews() {
        return InProcess.number(url, "SELECT count(*) FROM reviews1 WHERE review_id > " + lastReview);
    }

    private long ratings() {
        return ratings("");
    }

    private long ratings(String condition) {
        return InProcess.number(
                url,
                "SELECT count(*) FROM reviews_helpfulness1 WHERE review_helpfulness_id > " + lastRating + condition);
    }

    private static void fillReview() {
        tab.type("review_summary", "Twice?");
        tab.type("review_text", "One\nTwo");
    }

    private static List<String> draft() {
        return tab.all("[name=review_summary], [name=review_text], [name=review_stars]", "value");
    }

    @Test
    void registersSearchesReviewsAndBuys() {
        Product product = Model.STORE.product(7);
        browser.get(root(tier));
        tab.click("Register", "Postal code");
        fillRegistration("Zoë <i>");
        doubleClick("Register", "customers1", "You are registered");
        assertThat(tab.text("#message")).contains("Welcome, Zoë <i>", "•••• 6677");
        tab.click("Join", "Level");
        doubleClick("Join for a year", "membership1", "now a member");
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
        tab.enter("password", "wrong", "has that user name and password");
        tab.enter("password", "Zoë <i>", "Welcome back");
        assertThat(tab.text("table")).contains(product.title());
        tab.click("All your orders", "× 2");
        assertThat(InProcess.number(
                        url, "SELECT quantity FROM orderlines1 WHERE prod_id = 7 AND orderid > " + LOADED_ORDERS))
                .isEqualTo(2);
    }

    @Test
    void aReviewAndARatingCountOnceAfterADoubleClickOrAReload() {
        customer = 12;
        openReviews(12);
        tab.type("review_summary", "Once");
        // As long as the box allows, where the browser counts a line break as one character and sends two.
        browser.executeScript("arguments[0].value = 'a\\n'.repeat(2000)", tab.field("review_text"));
        doubleClick("Send", "reviews1", "Your review is in");
        tab.reload("Once");
        doubleClick("Rate", "reviews_helpfulness1", "Your points are counted");
        tab.reload("Newest reviews first");
        assertThat(tab.text("article")).contains("Once", "10 points");
        assertThat(List.of(reviews(), ratings())).containsOnly(1L);
    }

    @Test
    void aReviewAndARatingThatAreHeldUpCountOnceAfterAReloadAndASecondPress() {
        customer = 41;
        openReviews(41);
        pressAgainAfterAReload(Writing::fillReview, "Send", "reviews1", "Your review is in");
        assertThat(tab.text("article")).as("its line break").contains("One\nTwo");
        pressAgainAfterAReload(() -> {}, "Rate", "reviews_helpfulness1", "counted already");
        assertThat(List.of(reviews(), ratings())).containsOnly(1L);
    }

    @Test
    void aRegistrationThatIsHeldUpDoesNotTakeItsOwnName() {
        browser.get(root(tier) + "/ds3/register.html");
        pressAgainAfterAReload(() -> fillRegistration("Pia"), "Register", "customers1", "Welcome, Pia");
        browser.get(root(tier) + "/ds3/register.html");
        fillRegistration("Pia");
        tab.enter("lastname", "Other", "Username already in use");
    }

    @Test
    void whatAnOutageCutOffCanBeSentAgain() {
        browser.get(root(tier) + "/ds3/register.html");
        fillRegistration("Uma");
        cutOff("Register", "customers1");
        // The form's two ids are random, so they can hold any four digits.
        String withoutIds = browser.getPageSource().replaceAll("name=\"(formid|again)\" value=\"\\d+\"", "");
        assertThat(withoutIds).doesNotContain("6677");
        assertThat(tab.all("[name=password], [name=creditcard]", "value")).containsExactly("", "");
        tab.type("password", "Uma");
        tab.type("creditcard", "0011 2233 4455 6677");
        tab.click("Send it again", "Welcome, Uma Uma");
        customer = (int) InProcess.number(url, "SELECT customerid FROM customers1 WHERE username = 'Uma'");

        tab.click("Join", "Level");
        cutOff("Join for a year", "membership1");
        tab.reload("now a member");

        openReviews(42);
        fillReview();
        cutOff("Send", "reviews1");
        browser.navigate().back();
        tab.click("Send", "Your review is in");
        cutOff("Rate", "reviews_helpfulness1");
        tab.click("Send it again", "Your points are counted");
        assertThat(List.of(reviews(), ratings())).containsOnly(1L);
    }

    @Test
    void aReviewThatTimedOutAndArrivesLateIsNotRepeated() {
        customer = 43;
        open(impatient, "dsgetreviews.php?details=yes&getreviewtype=date&limit_num=1&productid=43");
        fillReview();
        whileLocked("reviews1", blocker -> {
            tab.click("Send", "That may have gone through");
            tab.reload("Nothing was sent this time");
        });
        Wait.until("the late commit", () -> reviews() == 1);
        tab.click("Send it again", "Your review is in");
        assertThat(reviews()).isEqualTo(1);
    }

    @Test
    void noButtonAndNoMistakeLosesADraftReview() {
        customer = 44;
        String[] typed = {" ", "\n</textarea> \"Zoë\" &amp;\nmore", "2"};
        open("dsgetreviews.php?getreviewtype=noorder&limit_num=2&productid=44");
        tab.type("review_summary", typed[0]);
        tab.type("review_text", typed[1]);
        tab.type("review_stars", typed[2]);
        String second = tab.all("[name=reviewid]", "value").get(1);
        WebElement points = browser.findElements(By.name("review_helpfulness")).get(1);
        points.clear();
        points.sendKeys("7");
        browser.findElements(By.xpath("//button[.='Rate']")).get(1).click();
        tab.shows("Your points are counted");
        assertThat(draft()).containsExactly(typed);
        assertThat(ratings(" AND helpfulness = 7 AND review_id = " + second)).isEqualTo(1);
        tab.type("review_helpfulness", "11");
        tab.click("Rate", "A rating must be from 1 to 10");
        tab.click("Show more", "The list ends after 10");
        tab.click("Only with a score of", "first, with a score of 5");
        tab.click("Newest first", "Newest reviews first");
        tab.click("Send", "The summary holds only blanks");
        assertThat(draft()).containsExactly(typed);
        assertThat(List.of(reviews(), ratings())).containsExactly(0L, 1L);
        tab.type("review_summary", "Kept");
        tab.click("Send", "Your review is in");
        assertThat(tab.text("article")).contains("Kept", "Rated 2 stars", typed[1].strip());
        assertThat(draft()).containsExactly("", "", "5");
    }
}
