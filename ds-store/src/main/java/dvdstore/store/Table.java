package dvdstore.store;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The tables of one store, with their columns in the order of the schema. */
@SuppressWarnings("ImmutableEnumChecker") // The column lists are unmodifiable.
public enum Table {
    CATEGORIES(Workload.DS2, "category SMALL, categoryname TEXT"),
    CUSTOMERS(Workload.DS2, """
            customerid LONG, firstname TEXT, lastname TEXT, address1 TEXT, address2 TEXT, city TEXT, state TEXT,
            zip TEXT, country TEXT, region SMALL, email TEXT, phone TEXT, creditcardtype SMALL, creditcard TEXT,
            creditcardexpiration TEXT, username TEXT, password TEXT, age SMALL, income INT, gender TEXT"""),
    PRODUCTS(Workload.DS2, """
            prod_id INT, category SMALL, title TEXT, actor TEXT, price MONEY, special SMALL, common_prod_id INT,
            membership_item SMALL"""),
    INVENTORY(Workload.DS2, "prod_id INT, quan_in_stock INT, sales LONG"),
    REORDER(
            Workload.DS2,
            "prod_id INT, date_low DATE, quan_low INT, date_reordered DATE, quan_reordered INT, date_expected DATE"),
    ORDERS(
            Workload.DS2,
            "orderid LONG, orderdate DATE, customerid LONG, netamount MONEY, tax MONEY, totalamount MONEY"),
    ORDERLINES(Workload.DS2, "orderlineid SMALL, orderid LONG, prod_id INT, quantity SMALL, orderdate DATE"),
    CUST_HIST(Workload.DS2, "customerid LONG, orderid LONG, prod_id INT"),
    MEMBERSHIP(Workload.DS3, "customerid LONG, membershiptype SMALL, expiredate DATE"),
    REVIEWS(Workload.DS3, """
            review_id LONG, prod_id INT, review_date DATE, stars SMALL, customerid LONG, review_summary TEXT,
            review_text TEXT"""),
    REVIEWS_HELPFULNESS(Workload.DS3, "review_helpfulness_id LONG, review_id LONG, customerid LONG, helpfulness SMALL");

    public enum Type {
        SMALL,
        INT,
        LONG,
        MONEY,
        DATE,
        TEXT
    }

    public record Column(String name, Type type) {}

    private final Workload workload;
    private final List<Column> columns;

    Table(Workload workload, String columns) {
        this.workload = workload;
        this.columns = Stream.of(columns.split(",\\s+", -1))
                .map(column -> column.split(" ", -1))
                .map(parts -> new Column(parts[0], Type.valueOf(parts[1])))
                .toList();
    }

    /** The smallest workload that has this table. */
    public Workload workload() {
        return workload;
    }

    public List<Column> columns() {
        return columns;
    }

    public String columnNames() {
        return columns.stream().map(Column::name).collect(joining(", "));
    }

    public boolean hasPrimaryKey() {
        return this != REORDER && this != CUST_HIST;
    }

    /** The rows that a load makes, exactly. */
    public long rows(Size size) {
        return switch (this) {
            case CATEGORIES -> Product.CATEGORIES.size();
            case CUSTOMERS -> size.customers();
            case PRODUCTS, INVENTORY -> size.products();
            case REORDER -> 0;
            case ORDERS -> size.orders();
            case ORDERLINES, CUST_HIST -> 5 * size.orders();
            case MEMBERSHIP -> size.customers() / 10;
            case REVIEWS -> size.reviews();
            case REVIEWS_HELPFULNESS -> size.reviews() / 2 * 41;
        };
    }

    public String in(int store) {
        return toString() + store;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
