package dvdstore.store;

import java.util.List;

/** A customer who signed in, with their latest purchases first. */
public record Login(long customerId, List<Purchase> purchases) {
    public record Purchase(String title, String actor, String relatedTitle) {}
}
