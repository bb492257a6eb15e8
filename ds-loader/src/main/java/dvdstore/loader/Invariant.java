package dvdstore.loader;

import dvdstore.loader.rows.Dataset;
import dvdstore.store.Table;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Something that holds in every store, before and after runs.
 *
 * @param costly whether it joins large tables
 * @param probes queries for store 1 that each count violations, by what they look at
 */
record Invariant(String name, String meaning, boolean costly, Map<String, String> probes) {
    static final String ROW_COUNTS = "row_counts";
    static final String NO_ORPHANS = "no_orphans";
    static final String AMOUNTS = "amounts_equal_lines";
    static final String HISTORY = "history_equals_lines";
    static final String SALES = "sales_equal_quantities";

    record Reference(Table child, String column, Table parent, String key) {
        String subject() {
            return child.in(1) + "." + column;
        }

        int columnIndex() {
            return child.columns().stream().map(Table.Column::name).toList().indexOf(column);
        }
    }

    static final List<Reference> REFERENCES = List.of(
            new Reference(Table.ORDERS, "customerid", Table.CUSTOMERS, "customerid"),
            new Reference(Table.ORDERLINES, "orderid", Table.ORDERS, "orderid"),
            new Reference(Table.ORDERLINES, "prod_id", Table.PRODUCTS, "prod_id"),
            new Reference(Table.CUST_HIST, "customerid", Table.CUSTOMERS, "customerid"),
            new Reference(Table.PRODUCTS, "common_prod_id", Table.PRODUCTS, "prod_id"),
            new Reference(Table.INVENTORY, "prod_id", Table.PRODUCTS, "prod_id"),
            new Reference(Table.REORDER, "prod_id", Table.PRODUCTS, "prod_id"),
            new Reference(Table.MEMBERSHIP, "customerid", Table.CUSTOMERS, "customerid"),
            new Reference(Table.REVIEWS, "customerid", Table.CUSTOMERS, "customerid"),
            new Reference(Table.REVIEWS, "prod_id", Table.PRODUCTS, "prod_id"),
            new Reference(Table.REVIEWS_HELPFULNESS, "review_id", Table.REVIEWS, "review_id"),
            new Reference(Table.REVIEWS_HELPFULNESS, "customerid", Table.CUSTOMERS, "customerid"));

    static List<Invariant> all(Design design, Dialect dialect) {
        String count = "SELECT " + dialect.countRows();
        return List.of(
                new Invariant(ROW_COUNTS, "Every loaded row is there, once.", false, rowCounts(design, dialect)),
                new Invariant(
                        "no_negative_stock",
                        "No product's stock is below zero.",
                        false,
                        Map.of("inventory1", count + " FROM inventory1 WHERE quan_in_stock < 0")),
                new Invariant(NO_ORPHANS, "Every id that a row refers to exists.", true, orphans(design, count)),
                new Invariant(
                        AMOUNTS,
                        "Each order has lines, and its net amount, tax and total follow from them.",
                        true,
                        Map.of("orders1", count + """
                                 FROM orders1 o LEFT JOIN (
                                    SELECT l.orderid, SUM(l.quantity * p.price) AS net
                                    FROM orderlines1 l JOIN products1 p ON p.prod_id = l.prod_id GROUP BY l.orderid
                                ) bought ON bought.orderid = o.orderid
                                WHERE bought.net IS NULL OR o.netamount <> bought.net
                                    OR o.tax <> ROUND(o.netamount * 0.0825, 2) OR o.totalamount <> o.netamount + o.tax""")),
                new Invariant(
                        HISTORY,
                        "The history has one row for each order line, under the order's customer.",
                        true,
                        Map.of("cust_hist1", count + """
                                 FROM (
                                    SELECT orderid FROM (
                                        SELECT o.customerid, l.orderid, l.prod_id, 1 AS side
                                        FROM orderlines1 l JOIN orders1 o ON o.orderid = l.orderid
                                        UNION ALL SELECT customerid, orderid, prod_id, -1 FROM cust_hist1
                                    ) sides GROUP BY orderid, prod_id, customerid HAVING SUM(side) <> 0
                                ) unequal""")),
                new Invariant(
                        SALES,
                        "Each product's sales are the sum of its order lines.",
                        true,
                        Map.of("inventory1", count + """
                                 FROM inventory1 i LEFT JOIN (
                                    SELECT prod_id, SUM(quantity) AS quantity FROM orderlines1 GROUP BY prod_id
                                ) sold ON sold.prod_id = i.prod_id
                                WHERE i.sales <> COALESCE(sold.quantity, 0)""")));
    }

    private static Map<String, String> rowCounts(Design design, Dialect dialect) {
        Map<Table, String> loadedRows = new EnumMap<>(Table.class);
        design.dataset()
                .boundaries(design.workload())
                .forEach(end -> loadedRows.put(end.table(), " WHERE " + end.column() + " <= " + end.lastLoaded()));
        loadedRows.put(
                Table.MEMBERSHIP,
                " WHERE customerid % " + Dataset.MEMBER_EVERY + " = 0 AND customerid <= "
                        + design.size().customers());
        Map<String, String> probes = new LinkedHashMap<>();
        design.workload().tables().stream()
                .filter(table -> table != Table.REORDER)
                .forEach(table -> probes.put(
                        table.in(1),
                        "SELECT ABS(" + dialect.countRows() + " - " + table.rows(design.size()) + ") FROM "
                                + table.in(1) + loadedRows.getOrDefault(table, "")));
        return probes;
    }

    private static Map<String, String> orphans(Design design, String count) {
        Map<String, String> probes = new LinkedHashMap<>();
        REFERENCES.stream()
                .filter(reference -> design.workload().includes(reference.child.workload()))
                .forEach(reference -> probes.put(
                        reference.subject(),
                        count + " FROM " + reference.child.in(1) + " child WHERE NOT EXISTS (SELECT 1 FROM "
                                + reference.parent.in(1) + " parent WHERE parent." + reference.key + " = child."
                                + reference.column + ")"));
        return probes;
    }
}
