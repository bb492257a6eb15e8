package dvdstore.web;

import static java.util.stream.Collectors.joining;

import dvdstore.store.CartLine;
import dvdstore.store.Limits;
import dvdstore.store.UnknownIdException;
import jakarta.servlet.http.Cookie;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A person's cart lives in cookies, so that the tier keeps no sessions. Drivers send theirs whole. */
final class Carts {
    private static final String LINES = "cart";
    private static final String MARK = "mark";
    private static final String UNCONFIRMED = "sent";
    private static final Pattern SAVED_LINE = Pattern.compile("([1-9]\\d{0,8})x([1-9]\\d{0,3})");
    private static final Pattern SAVED_MARK = Pattern.compile("^(\\d{1,18})-(\\d{1,18})$");

    /**
     * How far the browser has seen the customer's orders.
     *
     * @param cartId tells this browser's next purchase from those of the customer's other browsers
     */
    record Mark(long lastOrder, long cartId) {
        static Mark fresh(long lastOrder) {
            return new Mark(lastOrder, ThreadLocalRandom.current().nextLong(1L << 59));
        }
    }

    private Carts() {}

    static List<CartLine> inForm(Form form, int leastQuantity) {
        int[] items = form.numbers("item", 1, Integer.MAX_VALUE);
        int[] quantities = form.numbers("quan", leastQuantity, Limits.QUANTITY);
        if (items.length != quantities.length) {
            throw Refusal.badParameter(
                    items.length > quantities.length ? "quan" : "item",
                    "is missing: each line needs both item and quan");
        }
        if (items.length > Limits.CART_LINES) {
            throw Refusal.badParameter(
                    "item", "is given more often than the limit of " + Limits.CART_LINES + " lines in a cart");
        }
        return IntStream.range(0, items.length)
                .mapToObj(i -> new CartLine(items[i], quantities[i]))
                .toList();
    }

    /**
     * The saved cart with the request's changes. Items alone are added to it. Items with quantities replace it, where 0
     * removes one. The cart's own form also says what each quantity {@code was}, and only those that differ are applied,
     * so that it undoes nothing that another tab did.
     */
    static List<CartLine> updated(Visit visit) {
        Form form = visit.form();
        int[] before = form.numbers("was", 1, Limits.QUANTITY);
        List<CartLine> cart = new ArrayList<>(saved(visit));
        if (form.numbers("quan", 0, Limits.QUANTITY).length == 0) {
            for (int item : form.numbers("item", 1, Integer.MAX_VALUE)) {
                if (indexOf(cart, item) < 0) {
                    cart.add(new CartLine(item, 1));
                }
            }
        } else if (before.length == 0) {
            cart = inForm(form, 0);
        } else {
            applyChanges(cart, inForm(form, 0), before);
        }
        return checked(visit, wanted(cart));
    }

    static List<CartLine> wanted(List<CartLine> cart) {
        return cart.stream().filter(line -> line.quantity() > 0).toList();
    }

    static List<CartLine> without(List<CartLine> cart, List<CartLine> bought) {
        return cart.stream()
                .filter(line -> indexOf(bought, line.productId()) < 0)
                .toList();
    }

    static List<CartLine> saved(Visit visit) {
        return readLines(visit, LINES);
    }

    static void save(Visit visit, List<CartLine> cart) {
        writeLines(visit, LINES, cart);
    }

    /** The lines of a purchase that got no answer from the database, or none. They outlast the tier's memory. */
    static List<CartLine> unconfirmed(Visit visit) {
        return readLines(visit, UNCONFIRMED);
    }

    static void saveUnconfirmed(Visit visit, List<CartLine> lines) {
        writeLines(visit, UNCONFIRMED, lines);
    }

    static Optional<Mark> mark(Visit visit) {
        return read(visit, MARK, SAVED_MARK)
                .map(mark -> new Mark(Long.parseLong(mark.group(1)), Long.parseLong(mark.group(2))))
                .findFirst();
    }

    static void save(Visit visit, Mark mark) {
        write(visit, MARK, mark.lastOrder() + "-" + mark.cartId());
    }

    /** What another tab added stays in the cart. */
    static void saveAfterPurchase(Visit visit, List<CartLine> cart, List<CartLine> bought) {
        save(visit, without(cart, bought));
        saveUnconfirmed(visit, List.of());
        write(visit, MARK, "");
    }

    private static List<CartLine> readLines(Visit visit, String kind) {
        return read(visit, kind, SAVED_LINE)
                .map(line -> new CartLine(Integer.parseInt(line.group(1)), Integer.parseInt(line.group(2))))
                // The database may have been loaded smaller since the cookie was set.
                .filter(line -> isInCatalogue(visit, line))
                .toList();
    }

    private static void writeLines(Visit visit, String kind, List<CartLine> lines) {
        Stream<String> saved = lines.stream().map(line -> line.productId() + "x" + line.quantity());
        write(visit, kind, saved.collect(joining("-")));
    }

    private static void applyChanges(List<CartLine> cart, List<CartLine> lines, int[] before) {
        if (before.length != lines.size()) {
            throw Refusal.badParameter("was", "must be given once for each line");
        }
        for (int i = 0; i < before.length; i++) {
            CartLine line = lines.get(i);
            int at = indexOf(cart, line.productId());
            if (line.quantity() != before[i] && at < 0) {
                cart.add(line);
            } else if (line.quantity() != before[i]) {
                cart.set(at, line);
            }
        }
    }

    private static int indexOf(List<CartLine> cart, int productId) {
        return cart.stream().map(CartLine::productId).toList().indexOf(productId);
    }

    private static List<CartLine> checked(Visit visit, List<CartLine> cart) {
        if (cart.size() > Limits.CART_LINES) {
            throw Refusal.badRequest("That would pass the limit of " + Limits.CART_LINES
                    + " lines in a cart, so no item was added. Buy or remove some first.");
        }
        for (CartLine line : cart) {
            if (!isInCatalogue(visit, line)) {
                throw new UnknownIdException("product", line.productId());
            }
        }
        return cart;
    }

    private static boolean isInCatalogue(Visit visit, CartLine line) {
        return line.productId() <= visit.calls().manifest().size().products();
    }

    private static Stream<MatchResult> read(Visit visit, String kind, Pattern part) {
        Cookie[] cookies = visit.request().getCookies();
        return cookies == null
                ? Stream.empty()
                : Stream.of(cookies)
                        .filter(cookie -> cookie.getName().equals(cookieName(visit, kind)))
                        .flatMap(cookie -> part.matcher(cookie.getValue()).results());
    }

    private static void write(Visit visit, String kind, String value) {
        Cookie cookie = new Cookie(cookieName(visit, kind), value);
        cookie.setPath("/");
        cookie.setHttpOnly(true);
        cookie.setMaxAge(value.isEmpty() ? 0 : -1);
        visit.response().addCookie(cookie);
    }

    private static String cookieName(Visit visit, String kind) {
        return kind + "-" + visit.store() + "-" + visit.customer();
    }
}
