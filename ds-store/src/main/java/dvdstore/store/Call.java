package dvdstore.store;

import java.util.List;
import java.util.Locale;

/** The nine calls, in the order in which an order makes them. */
public enum Call {
    LOGIN("login", Workload.DS2, false),
    NEW_CUSTOMER("newCustomer", Workload.DS2, true),
    NEW_MEMBER("newMember", Workload.DS3, true),
    BROWSE("browse", Workload.DS2, false),
    SEARCH_REVIEWS("searchReviews", Workload.DS3, false),
    PRODUCT_REVIEWS("productReviews", Workload.DS3, false),
    NEW_REVIEW("newReview", Workload.DS3, true),
    RATE_REVIEW("rateReview", Workload.DS3, true),
    PURCHASE("purchase", Workload.DS2, true);

    public static final List<Call> ALL = List.of(values());

    private final String label;
    private final Workload workload;
    private final boolean writes;

    Call(String label, Workload workload, boolean writes) {
        this.label = label;
        this.workload = workload;
        this.writes = writes;
    }

    /** The smallest workload that has this call. */
    public Workload workload() {
        return workload;
    }

    /** Whether sending it twice would change the database twice. */
    public boolean writes() {
        return writes;
    }

    public String routine(int store) {
        return name().toLowerCase(Locale.ROOT) + store;
    }

    /** The name in results and metrics. */
    @Override
    public String toString() {
        return label;
    }
}
