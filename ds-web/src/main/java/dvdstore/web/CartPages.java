package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.CartLine;
import dvdstore.store.Product;
import dvdstore.store.Receipt;
import dvdstore.store.UnknownIdException;
import dvdstore.store.internal.Accounts;
import dvdstore.web.internal.Screens;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cart, and buying it. */
final class CartPages {
    private static final String CART = "dspurchase.php";
    private static final Map<String, Boolean> YES = Map.of("yes", true);
    private static final String STILL_UNCONFIRMED = Notice.html(
            false,
            "Your last purchase got no answer, and is not among your orders so far. It can still go through: reload "
                    + "this page in a while, before you buy again.");

    private CartPages() {}

    /** Redirects to the cart, so that reloading it or going back to it changes nothing again. */
    static void change(Visit visit) {
        visit.customer();
        Carts.save(visit, Carts.updated(visit));
        String cart = visit.address(CART);
        visit.redirect(visit.form().has("item") ? cart : Notice.NONE_CHOSEN.on(cart));
    }

    static void purchase(Visit visit) throws IOException {
        visit.customer();
        if (!visit.form().has("confirmpurchase")) {
            show(visit);
            return;
        }
        visit.form().choice("confirmpurchase", YES);
        if (visit.isFromOurForm()) {
            visit.redirect(checkOut(visit));
            return;
        }
        List<CartLine> lines = Carts.inForm(visit.form(), 1);
        if (lines.isEmpty()) {
            throw Refusal.badParameter("item", "is missing");
        }
        Optional<Receipt> receipt = buy(visit, lines);
        if (receipt.isPresent() && visit.request().getCookies() != null) {
            Carts.saveAfterPurchase(visit, Carts.saved(visit), lines);
        }
        visit.show(
                "bought.jte",
                new View.Bought(visit.frame(receipt.isPresent() ? "Thank you" : "Nothing was bought"), receipt));
    }

    /** Buys what the form shows, unless an order was placed since it was shown. Gives the page to go on to. */
    private static String checkOut(Visit visit) {
        long lastOrder = visit.form().idOrZero("lastorder");
        List<CartLine> lines = Carts.wanted(Carts.inForm(visit.form(), 0));
        List<CartLine> cart = Carts.updated(visit);
        // First, so that the changed quantities outlast any failure.
        Carts.save(visit, cart);
        if (lines.isEmpty()) {
            return visit.address(CART);
        }
        List<Accounts.Order> since =
                orders(visit).stream().filter(order -> order.id() > lastOrder).toList();
        for (Accounts.Order order : since) {
            if (order.cart().equals(lines)) {
                Carts.saveAfterPurchase(visit, cart, lines);
                return Notice.BOUGHT_ALREADY.on(receiptPage(visit, order.id()));
            }
        }
        if (!since.isEmpty()) {
            return Notice.ORDERED_MEANWHILE.on(visit.address(CART));
        }
        try {
            Optional<Receipt> receipt = buy(visit, lines);
            if (receipt.isEmpty()) {
                return Notice.SHORT.on(visit.address(CART));
            }
            Carts.saveAfterPurchase(visit, cart, lines);
            return Notice.BOUGHT.on(receiptPage(visit, receipt.get().orderId()));
        } catch (Unconfirmed e) {
            Carts.save(visit, new Carts.Mark(lastOrder, true));
            throw e;
        }
    }

    private static Optional<Receipt> buy(Visit visit, List<CartLine> lines) {
        return visit.call(Call.PURCHASE, store -> {
            Optional<Receipt> receipt = store.purchase(visit.customer(), lines);
            if (receipt.isEmpty()) {
                visit.calls().countRollback();
            }
            return receipt;
        });
    }

    private static void show(Visit visit) throws IOException {
        List<CartLine> cart = Carts.updated(visit);
        String notice = Notice.askedFor(visit.form());
        List<Accounts.Order> orders = orders(visit);
        long lastOrder = orders.isEmpty() ? 0 : orders.get(0).id();
        Carts.Mark mark = Carts.mark(visit).orElse(new Carts.Mark(lastOrder, false));
        boolean unconfirmed = mark.unconfirmed();
        for (Accounts.Order order : orders) {
            if (order.id() > mark.lastOrder()
                    && Carts.without(order.cart(), cart).isEmpty()) {
                cart = Carts.without(cart, order.cart());
                unconfirmed = false;
                notice += Notice.html(
                        true,
                        "Your purchase went through, as <a href=\"" + receiptPage(visit, order.id()) + "\">order "
                                + order.id() + "</a>.");
            }
        }
        Screens.Cart screen = screen(visit, cart, lastOrder, unconfirmed ? notice + STILL_UNCONFIRMED : notice);
        Carts.save(visit, cart);
        Carts.save(visit, new Carts.Mark(lastOrder, unconfirmed && !cart.isEmpty()));
        visit.response().setHeader("Cache-Control", "no-store");
        visit.show("cart.jte", screen);
    }

    private static Screens.Cart screen(Visit visit, List<CartLine> cart, long lastOrder, String notice) {
        Map<Integer, Product> products = visit.products(cart.stream().mapToInt(CartLine::productId));
        List<View.Cart.Line> lines = cart.stream()
                .map(line -> new View.Cart.Line(
                        Optional.ofNullable(products.get(line.productId()))
                                .orElseThrow(() -> new UnknownIdException("product", line.productId())),
                        line.quantity()))
                .toList();
        return new Screens.Cart(
                new View.Cart(visit.frame("Your cart"), lines),
                visit.lookUp(accounts -> accounts.stock(cart)),
                lastOrder,
                notice);
    }

    private static List<Accounts.Order> orders(Visit visit) {
        return visit.lookUp(accounts -> accounts.orders(visit.customer()));
    }

    private static String receiptPage(Visit visit, long orderId) {
        return visit.address("orders.html") + "&orderid=" + orderId;
    }
}
