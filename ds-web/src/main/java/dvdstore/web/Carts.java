package dvdstore.web;

import static java.util.stream.Collectors.joining;

import dvdstore.store.CartLine;
import dvdstore.store.Limits;
import jakarta.servlet.http.Cookie;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A person's cart lives in a cookie, so that the tier keeps no sessions. Drivers send theirs whole. */
final class Carts {
    private static final Pattern SAVED_LINE = Pattern.compile("([1-9]\\d{0,8})x([1-9]\\d{0,3})");

    private Carts() {}

    static List<CartLine> inForm(Form form, int leastQuantity) {
        int[] items = form.numbers("item", 1, Integer.MAX_VALUE);
        int[] quantities = form.numbers("quan", leastQuantity, Limits.QUANTITY);
        if (items.length != quantities.length) {
            throw Refusal.badParameter(
                    items.length > quantities.length ? "quan" : "item",
                    "is missing: each line needs both item and quan");
        }
        return withinLimit(IntStream.range(0, items.length)
                .mapToObj(i -> new CartLine(items[i], quantities[i]))
                .toList());
    }

    /** Items with quantities replace the saved cart, where 0 removes one; items alone are added to it. */
    static List<CartLine> updated(Visit visit) {
        Form form = visit.form();
        if (form.numbers("quan", 0, Limits.QUANTITY).length > 0) {
            return inForm(form, 0).stream().filter(line -> line.quantity() > 0).toList();
        }
        List<CartLine> cart = new ArrayList<>(saved(visit));
        for (int item : form.numbers("item", 1, Integer.MAX_VALUE)) {
            if (cart.stream().noneMatch(line -> line.productId() == item)) {
                cart.add(new CartLine(item, 1));
            }
        }
        return withinLimit(cart);
    }

    static List<CartLine> saved(Visit visit) {
        Cookie[] cookies = visit.request().getCookies();
        if (cookies == null) {
            return List.of();
        }
        return Stream.of(cookies)
                .filter(cookie -> cookie.getName().equals(cookieName(visit)))
                .flatMap(cookie -> SAVED_LINE.matcher(cookie.getValue()).results())
                .map(line -> new CartLine(Integer.parseInt(line.group(1)), Integer.parseInt(line.group(2))))
                // The database may have been loaded smaller since the cookie was set.
                .filter(line ->
                        line.productId() <= visit.calls().manifest().size().products())
                .toList();
    }

    static void save(Visit visit, List<CartLine> cart) {
        Cookie cookie = new Cookie(
                cookieName(visit),
                cart.stream()
                        .map(line -> line.productId() + "x" + line.quantity())
                        .collect(joining("-")));
        cookie.setPath("/");
        cookie.setHttpOnly(true);
        cookie.setMaxAge(cart.isEmpty() ? 0 : -1);
        visit.response().addCookie(cookie);
    }

    private static String cookieName(Visit visit) {
        return "cart-" + visit.store() + "-" + visit.customer();
    }

    private static List<CartLine> withinLimit(List<CartLine> cart) {
        if (cart.size() > Limits.CART_LINES) {
            throw Refusal.badParameter(
                    "item", "is given more often than the limit of " + Limits.CART_LINES + " lines in a cart");
        }
        return cart;
    }
}
