package dvdstore.store;

import java.time.LocalDate;

/** A review; {@code helpfulness} is the sum of its ratings. */
public record Review(
        long id,
        int productId,
        LocalDate date,
        int stars,
        long customerId,
        String summary,
        String text,
        long helpfulness) {
    public enum Order {
        HELPFUL,
        NEWEST,
        STARS
    }

    /** A review that a search found, with its product. */
    public record Found(Review review, String title, String actor) {}
}
