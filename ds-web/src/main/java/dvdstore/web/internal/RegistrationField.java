package dvdstore.web.internal;

import java.util.List;

/**
 * A field of the registration form. The form's limits and the tier's checks both come from here.
 *
 * @param low the least value of a number
 * @param high the greatest value of a number
 * @param usual what an empty form holds
 */
public record RegistrationField(String name, String label, Kind kind, int low, int high, String usual) {
    public enum Kind {
        TEXT,
        OPTIONAL,
        NUMBER
    }

    public static final RegistrationField USERNAME = text("username", "User name", "");
    public static final RegistrationField PASSWORD = text("password", "Password", "");
    public static final RegistrationField FIRST_NAME = text("firstname", "First name", "");
    public static final RegistrationField LAST_NAME = text("lastname", "Last name", "");
    public static final RegistrationField ADDRESS = text("address1", "Address", "");
    public static final RegistrationField SECOND_LINE = optional("address2", "Second line");
    public static final RegistrationField CITY = text("city", "City", "");
    public static final RegistrationField STATE = optional("state", "State");
    public static final RegistrationField ZIP = text("zip", "Postal code", "");
    public static final RegistrationField COUNTRY = text("country", "Country", "US");
    public static final RegistrationField EMAIL = text("email", "E-mail", "");
    public static final RegistrationField PHONE = text("phone", "Phone", "");
    public static final RegistrationField CARD = text("creditcard", "Card number (make one up)", "");
    public static final RegistrationField CARD_TYPE = number("creditcardtype", "Card type (1 to 5)", 1, 5, "1");
    public static final RegistrationField MONTH = number("ccexpmon", "Expiry month", 1, 12, "12");
    public static final RegistrationField YEAR = number("ccexpyr", "Expiry year", 1900, 9999, "2030");
    public static final RegistrationField AGE = number("age", "Age", 0, 150, "30");
    public static final RegistrationField INCOME = number("income", "Income", 0, 2_000_000_000, "60000");
    public static final RegistrationField GENDER = text("gender", "Gender", "?");

    public static final List<RegistrationField> ALL = List.of(
            USERNAME,
            PASSWORD,
            FIRST_NAME,
            LAST_NAME,
            ADDRESS,
            SECOND_LINE,
            CITY,
            STATE,
            ZIP,
            COUNTRY,
            EMAIL,
            PHONE,
            CARD,
            CARD_TYPE,
            MONTH,
            YEAR,
            AGE,
            INCOME,
            GENDER);

    /** No page ever holds its value. */
    public boolean isSecret() {
        return equals(PASSWORD) || equals(CARD);
    }

    private static RegistrationField text(String name, String label, String usual) {
        return new RegistrationField(name, label, Kind.TEXT, 0, 0, usual);
    }

    private static RegistrationField optional(String name, String label) {
        return new RegistrationField(name, label + " (optional)", Kind.OPTIONAL, 0, 0, "");
    }

    private static RegistrationField number(String name, String label, int low, int high, String usual) {
        return new RegistrationField(name, label, Kind.NUMBER, low, high, usual);
    }
}
