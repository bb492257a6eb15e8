package dvdstore.loader.rows;

import static dvdstore.loader.rows.Vocabulary.ascii;
import static dvdstore.loader.rows.Vocabulary.pick;

import dvdstore.store.Draws;
import dvdstore.store.Size;
import java.util.List;

/** Customers and their memberships. */
final class CustomerRows {
    private static final byte[][] STATES = ascii(Vocabulary.split("""
            AK AL AR AZ CA CO CT DE FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ NM NV NY OH OK
            OR PA RI SC SD TN TX UT VA VT WA WI WV WY"""));
    private static final byte[][] COUNTRIES =
            ascii(Vocabulary.split("Argentina Brazil Denmark Egypt India Italy Kenya Korea Norway Portugal Vietnam"));
    private static final byte[][] STREETS = ascii(List.of(" Avenue", " Crescent", " Lane", " Street", " Terrace"));
    private static final byte[][] GENDERS = ascii(List.of("F", "M"));
    private static final byte[] NOTHING = ascii("");
    private static final byte[] US = ascii("US");
    private static final byte[] DOMAIN = ascii("@example.com");
    private static final byte[] USER = ascii("user");
    private static final byte[] PASSWORD = ascii("password");

    private final long inUs;
    private final long customerSeed;
    private final long memberSeed;

    CustomerRows(Size size, long seed) {
        inUs = size.customers() / 2;
        customerSeed = Dataset.seedFor(seed, "customers");
        memberSeed = Dataset.seedFor(seed, "membership");
    }

    void customer(long id, RowWriter out) {
        Draws draws = new Draws(Draws.hash(customerSeed, id));
        byte[] firstName = pick(draws, Vocabulary.FIRST_NAMES);
        byte[] lastName = pick(draws, Vocabulary.LAST_NAMES);
        out.beginRow();
        out.bigint(id);
        out.text(firstName);
        out.text(lastName);
        address(id <= inUs, draws, out);
        out.beginText();
        out.append(firstName);
        out.append('.');
        out.append(lastName);
        out.append(DOMAIN);
        out.endText();
        // No real phone or card number starts with a zero like these.
        digits(draws.between(0, 99_999_999L), 10, out);
        out.small(draws.between(1, 5));
        digits(draws.between(0, 99_999_999_999_999L), 16, out);
        out.beginText();
        out.appendDigits(draws.between(2026, 2030), 4);
        out.append('/');
        out.appendDigits(draws.between(1, 12), 2);
        out.endText();
        out.beginText();
        out.append(USER);
        out.appendNumber(id);
        out.endText();
        out.text(PASSWORD);
        out.small(draws.between(18, 90));
        out.integer(20_000 * draws.between(1, 5));
        out.text(pick(draws, GENDERS));
        out.endRow();
    }

    void membership(long member, RowWriter out) {
        Draws draws = new Draws(Draws.hash(memberSeed, member));
        out.beginRow();
        out.bigint(member * Dataset.MEMBER_EVERY);
        out.small(draws.between(1, 3));
        out.date(Dataset.FIRST_DAY + Dataset.DAYS + draws.between(0, Dataset.DAYS - 1));
        out.endRow();
    }

    private static void address(boolean inUs, Draws draws, RowWriter out) {
        out.beginText();
        out.appendNumber(draws.between(1, 9_999));
        out.append(' ');
        out.append(pick(draws, Vocabulary.TITLE_WORDS));
        out.append(pick(draws, STREETS));
        out.endText();
        out.text(NOTHING);
        out.text(pick(draws, Vocabulary.TITLE_WORDS));
        out.text(inUs ? pick(draws, STATES) : NOTHING);
        digits(draws.between(10_000, 99_999), inUs ? 5 : 0, out);
        out.text(inUs ? US : pick(draws, COUNTRIES));
        out.small(inUs ? 1 : 2);
    }

    private static void digits(long value, int digits, RowWriter out) {
        out.beginText();
        out.appendDigits(value, digits);
        out.endText();
    }
}
