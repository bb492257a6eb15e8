package dvdstore.store.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dvdstore.store.CartLine;
import dvdstore.store.Receipt;
import dvdstore.store.Session;
import dvdstore.store.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the pages look up for a person. No driver's page asks for any of it. */
public record Accounts(Session session, Lookups lookups, int store) {
    public record Order(Receipt receipt, LocalDate date, List<Line> lines) {
        public long id() {
            return receipt.orderId();
        }

        public List<CartLine> cart() {
            return lines.stream().map(Line::item).toList();
        }
    }

    public record Line(CartLine item, String title) {}

    public record Membership(int level, LocalDate expires) {}

    /** Newest first. */
    public List<Order> orders(long customerId) {
        // Before their lines, so that an order that is committed between the two queries is not shown without any.
        List<Map.Entry<Receipt, LocalDate>> orders = session.list(
                "SELECT orderid, netamount, tax, orderdate FROM " + name(Table.ORDERS)
                        + " WHERE customerid = ? ORDER BY orderid DESC",
                row -> Map.entry(
                        new Receipt(row.getLong(1), row.getBigDecimal(2), row.getBigDecimal(3)),
                        row.getObject(4, LocalDate.class)),
                customerId);
        Map<Long, List<Line>> lines = session
                .list(
                        "SELECT o.orderid, l.prod_id, l.quantity, p.title FROM " + name(Table.ORDERS) + " o JOIN "
                                + name(Table.ORDERLINES) + " l ON l.orderid = o.orderid JOIN " + name(Table.PRODUCTS)
                                + " p ON p.prod_id = l.prod_id WHERE o.customerid = ? ORDER BY l.orderlineid",
                        row -> Map.entry(
                                row.getLong(1), new Line(new CartLine(row.getInt(2), row.getInt(3)), row.getString(4))),
                        customerId)
                .stream()
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
        return orders.stream()
                .map(order -> new Order(
                        order.getKey(),
                        order.getValue(),
                        lines.getOrDefault(order.getKey().orderId(), List.of())))
                .toList();
    }

    public Optional<Membership> membership(long customerId) {
        return session
                .list(
                        "SELECT membershiptype, expiredate FROM " + name(Table.MEMBERSHIP) + " WHERE customerid = ?",
                        row -> new Membership(row.getInt(1), row.getObject(2, LocalDate.class)),
                        customerId)
                .stream()
                .findFirst();
    }

    /** By product id. */
    public Map<Integer, Integer> stock(List<CartLine> cart) {
        if (cart.isEmpty()) {
            return Map.of();
        }
        String ids =
                cart.stream().map(line -> Integer.toString(line.productId())).collect(joining(","));
        return session
                .list(
                        "SELECT prod_id, quan_in_stock FROM " + name(Table.INVENTORY) + " WHERE prod_id IN (" + ids
                                + ")",
                        row -> Map.entry(row.getInt(1), row.getInt(2)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private String name(Table table) {
        return lookups.tables().apply(table, store);
    }
}
