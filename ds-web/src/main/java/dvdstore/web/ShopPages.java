package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.CartLine;
import dvdstore.store.Catalogue;
import dvdstore.store.Limits;
import dvdstore.store.Product;
import dvdstore.store.Receipt;
import dvdstore.store.Search;
import dvdstore.store.UnknownIdException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Browsing and buying. */
final class ShopPages {
    private static final Map<String, Search.By> BROWSE_BY =
            Map.of("category", Search.By.CATEGORY, "actor", Search.By.ACTOR, "title", Search.By.TITLE);

    private ShopPages() {}

    static void start(Visit visit) throws IOException {
        visit.customer();
        visit.show("welcome.jte", new View.Welcome(visit.frame("Find a DVD"), List.of()));
    }

    static void browse(Visit visit) throws IOException {
        Form form = visit.form();
        visit.customer();
        Search.By by = form.choice("browsetype", BROWSE_BY);
        Search search = by == Search.By.CATEGORY
                ? Search.category(form.number("browse_category", 1, Product.CATEGORIES.size()))
                : Search.words(by, form.text("browse_" + by, Limits.SEARCH_TEXT));
        int limit = form.number("limit_num", 1, Limits.ROWS);
        visit.show(
                "products.jte",
                new View.Products(
                        visit.frame("Find a DVD"),
                        search,
                        visit.call(Call.BROWSE, store -> store.browse(search, limit))));
    }

    static void purchase(Visit visit) throws IOException {
        long customer = visit.customer();
        if (!visit.form().has("confirmpurchase")) {
            showCart(visit);
            return;
        }
        visit.form().choice("confirmpurchase", Map.of("yes", true));
        List<CartLine> cart = Carts.inForm(visit.form(), 1);
        if (cart.isEmpty()) {
            throw Refusal.badParameter("item", "is missing");
        }
        Optional<Receipt> receipt = visit.call(Call.PURCHASE, store -> store.purchase(customer, cart));
        if (receipt.isEmpty()) {
            visit.calls().countRollback();
        } else if (!Carts.saved(visit).isEmpty()) {
            Carts.save(visit, List.of());
        }
        visit.show(
                "bought.jte",
                new View.Bought(visit.frame(receipt.isPresent() ? "Thank you" : "Nothing was bought"), receipt));
    }

    private static void showCart(Visit visit) throws IOException {
        List<CartLine> cart = Carts.updated(visit);
        Map<Integer, Product> products = visit
                .calls()
                .lookUp(session ->
                        Catalogue.products(session, visit.store(), cart.stream().mapToInt(CartLine::productId)))
                .stream()
                .collect(Collectors.toMap(Product::id, product -> product));
        List<View.Cart.Line> lines = cart.stream()
                .map(line -> new View.Cart.Line(
                        Optional.ofNullable(products.get(line.productId()))
                                .orElseThrow(() -> new UnknownIdException("product", line.productId())),
                        line.quantity()))
                .toList();
        Carts.save(visit, cart);
        visit.show("cart.jte", new View.Cart(visit.frame("Your cart"), lines));
    }
}
