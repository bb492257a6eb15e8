package dvdstore.store;

import java.time.YearMonth;

/** What someone enters to register. */
public record Customer(
        String firstName,
        String lastName,
        String address1,
        String address2,
        String city,
        String state,
        String zip,
        String country,
        String email,
        String phone,
        int cardType,
        String cardNumber,
        YearMonth cardExpiry,
        String username,
        String password,
        int age,
        int income,
        String gender) {

    public Customer {
        if (!isCredential(username) || !isCredential(password)) {
            throw new IllegalArgumentException("A user name or password cannot end in a blank");
        }
    }

    /** MySQL and SQL Server ignore trailing blanks when they compare, so no engine is given any. */
    public static boolean isCredential(String text) {
        return !text.endsWith(" ");
    }

    public int region() {
        return country.equals("US") ? 1 : 2;
    }

    @Override
    public String toString() {
        return username;
    }
}
