package dvdstore.store;

import java.math.BigDecimal;
import java.util.List;

public record Product(int id, String title, String actor, BigDecimal price) {
    /** Category n is at index n - 1. */
    public static final List<String> CATEGORIES = List.of(
            "Action",
            "Animation",
            "Children",
            "Classics",
            "Comedy",
            "Documentary",
            "Drama",
            "Family",
            "Foreign",
            "Games",
            "Horror",
            "Music",
            "New",
            "Sci-Fi",
            "Sports",
            "Travel");

    /** Products whose id is a multiple of this are popular. */
    public static final int POPULAR_EVERY = 10_000;

    /** A popular product is bought this many times as often, and has this many times the stock. */
    public static final int POPULARITY = 10;
}
