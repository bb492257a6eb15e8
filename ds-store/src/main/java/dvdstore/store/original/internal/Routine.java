package dvdstore.store.original.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.store.Workload;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The routines that DVD Store's drivers call. Parameters go by name, since their order differs between engines. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum Routine {
    LOGIN(Workload.DS2, "username_in password_in", ""),
    NEW_CUSTOMER(Workload.DS2, """
            firstname_in lastname_in address1_in address2_in city_in state_in zip_in country_in region_in email_in
            phone_in creditcardtype_in creditcard_in creditcardexpiration_in username_in password_in age_in income_in
            gender_in""", ""),
    BROWSE_BY_CATEGORY(Workload.DS2, "batch_size_in category_in", "special_in"),
    BROWSE_BY_ACTOR(Workload.DS2, "batch_size_in actor_in", ""),
    BROWSE_BY_TITLE(Workload.DS2, "batch_size_in title_in", ""),
    PURCHASE(Workload.DS2, "customerid_in number_items netamount_in taxamount_in totalamount_in" + cartLines(), ""),
    NEW_MEMBER(Workload.DS3, "customerid_in membershiplevel_in", ""),
    GET_PROD_REVIEWS_BY_ACTOR(Workload.DS3, "actor_in", "batch_size_in search_depth_in"),
    GET_PROD_REVIEWS_BY_TITLE(Workload.DS3, "title_in", "batch_size_in search_depth_in"),
    GET_PROD_REVIEWS(Workload.DS3, "batch_size_in prod_in", ""),
    GET_PROD_REVIEWS_BY_DATE(Workload.DS3, "batch_size_in prod_in", ""),
    GET_PROD_REVIEWS_BY_STARS(Workload.DS3, "batch_size_in prod_in stars_in", ""),
    NEW_PROD_REVIEW(Workload.DS3, "prod_id_in stars_in customerid_in review_summary_in review_text_in", ""),
    NEW_REVIEW_HELPFULNESS(Workload.DS3, "review_id_in customerid_in review_helpfulness_in", "");

    private final Workload workload;
    private final List<String> required;
    private final List<String> optional;

    Routine(Workload workload, String required, String optional) {
        this.workload = workload;
        this.required = List.of(required.split("\\s+", -1));
        this.optional = optional.isEmpty() ? List.of() : List.of(optional.split(" ", -1));
    }

    private static String cartLines() {
        return IntStream.range(0, OriginalLimits.CART_LINES)
                .mapToObj(line -> " prod_id_in" + line + " qty_in" + line)
                .collect(joining());
    }

    /** The smallest workload that calls it. */
    Workload workload() {
        return workload;
    }

    List<String> required() {
        return required;
    }

    /** The parameters that only some engines or releases have. */
    List<String> optional() {
        return optional;
    }

    /** Whether it answers with an id, or with 0 for a refusal. */
    boolean givesId() {
        return this == PURCHASE || isAlwaysStored();
    }

    /** MySQL had only these before the 3.5 of June 2025. */
    boolean isAlwaysStored() {
        return this == NEW_CUSTOMER || this == NEW_MEMBER || this == NEW_PROD_REVIEW || this == NEW_REVIEW_HELPFULNESS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
