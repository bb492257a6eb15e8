package dvdstore.selftest.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.selftest.internal.Contract.Rule;
import dvdstore.store.Call;
import dvdstore.store.CartLine;
import dvdstore.store.Login;
import dvdstore.store.Receipt;
import dvdstore.store.Session;
import dvdstore.store.Store;
import dvdstore.store.internal.Stores;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a purchase must charge and keep. */
record PurchaseRules(Session session, Store store, Stock stock) {
    private static final Model MODEL = Model.STORE;

    List<Rule> all() {
        return List.of(
                new Rule(
                        "A purchase charges the database's prices and moves stock",
                        this::aPurchaseChargesTheDatabasesPricesAndMovesStock,
                        Call.PURCHASE,
                        Call.LOGIN),
                new Rule("Tax rounds half a cent up", this::taxRoundsAHalfUp, Call.PURCHASE),
                new Rule(
                        "A cart with too little stock keeps nothing",
                        this::aShortProductInTheMiddleOfACartKeepsNothing,
                        Call.PURCHASE),
                new Rule(
                        "A product left with fewer than three is reordered",
                        this::aProductLeftWithFewerThanThreeIsFilledUp,
                        Call.PURCHASE),
                new Rule(
                        "32 buyers of four products lose nothing and never deadlock",
                        this::thirtyTwoBuyersOfAFewProductsLoseNothingAndNeverDeadlock,
                        Call.PURCHASE));
    }

    private void aPurchaseChargesTheDatabasesPricesAndMovesStock() {
        stock.set(100, 901, 902);
        Receipt receipt = store.purchase(104, List.of(new CartLine(902, 2), new CartLine(901, 1), new CartLine(902, 3)))
                .orElseThrow();
        BigDecimal net = MODEL.product(902)
                .price()
                .multiply(BigDecimal.valueOf(5))
                .add(MODEL.product(901).price());
        assertThat(receipt)
                .isEqualTo(new Receipt(
                        receipt.orderId(),
                        net,
                        net.multiply(new BigDecimal("0.0825")).setScale(2, RoundingMode.HALF_UP)));
        assertThat(List.of(stock.of(901), stock.of(902))).containsExactly(99L, 95L);
        assertThat(session.list(
                        "SELECT prod_id, quantity FROM orderlines1 WHERE orderid = " + receipt.orderId()
                                + " ORDER BY orderlineid",
                        row -> row.getInt(1) + "x" + row.getInt(2)))
                .containsExactly("902x2", "901x1", "902x3");
        assertThat(store.login("user104", "password").orElseThrow().purchases().subList(0, 3))
                .extracting(Login.Purchase::title)
                .containsExactly(
                        MODEL.product(901).title(),
                        MODEL.product(902).title(),
                        MODEL.product(902).title());
    }

    private void taxRoundsAHalfUp() {
        stock.set(900, 903);
        // Any price times 200 ends in 98.00, whose tax ends in half a cent.
        Receipt receipt = store.purchase(105, List.of(new CartLine(903, 200))).orElseThrow();
        assertThat(receipt.tax().subtract(receipt.net().multiply(new BigDecimal("0.0825"))))
                .isEqualByComparingTo("0.005");
    }

    private void aShortProductInTheMiddleOfACartKeepsNothing() {
        stock.set(4, 904, 905, 906);
        List<Long> before = stock.everything();
        assertThat(store.purchase(106, List.of(new CartLine(904, 3), new CartLine(905, 5), new CartLine(906, 1))))
                .isEmpty();
        assertThat(store.purchase(106, List.of(new CartLine(904, 3), new CartLine(904, 2))))
                .isEmpty();
        assertThat(stock.everything()).isEqualTo(before);
    }

    private void aProductLeftWithFewerThanThreeIsFilledUp() {
        stock.set(5, 907, 908);
        assertThat(store.purchase(107, List.of(new CartLine(907, 2), new CartLine(908, 3))))
                .isPresent();
        assertThat(List.of(stock.of(907), stock.of(908))).containsExactly(3L, 250L);
        assertThat(session.list(
                        "SELECT prod_id, quan_low, quan_reordered FROM reorder1 WHERE prod_id IN (907, 908)",
                        row -> List.of(row.getInt(1), row.getInt(2), row.getInt(3))))
                .containsExactly(List.of(908, 2, 248));
    }

    private void thirtyTwoBuyersOfAFewProductsLoseNothingAndNeverDeadlock() {
        int[] products = {911, 912, 913, 914};
        stock.set(40, products);
        String few = " WHERE prod_id BETWEEN 911 AND 914";
        List<Long> before = stock.everything();
        ExecutorService buyers = Executors.newFixedThreadPool(32);
        List<CompletableFuture<List<List<CartLine>>>> shopping = IntStream.range(0, 32)
                .mapToObj(buyer -> CompletableFuture.supplyAsync(() -> shop(buyer, products), buyers))
                .toList();
        buyers.shutdown();
        CompletableFuture.allOf(shopping.toArray(CompletableFuture[]::new)).join();
        List<List<CartLine>> bought =
                shopping.stream().flatMap(buyer -> buyer.join().stream()).toList();
        long sold = bought.stream()
                .flatMap(List::stream)
                .mapToInt(CartLine::quantity)
                .sum();
        long restocked = session.number("SELECT SUM(quan_reordered) FROM reorder1" + few);
        List<Long> after = stock.everything();
        assertThat(restocked).isPositive();
        assertThat(IntStream.of(0, 1, 2, 4, 5).mapToObj(what -> after.get(what) - before.get(what)))
                .containsExactly((long) bought.size(), 3L * bought.size(), 3L * bought.size(), restocked - sold, sold);
    }

    /** Gives the carts that were bought. */
    private List<List<CartLine>> shop(int buyer, int[] products) {
        Random random = new Random(buyer);
        Supplier<CartLine> line = () -> new CartLine(products[random.nextInt(4)], 1 + random.nextInt(3));
        try (Session own = session.database().open()) {
            Store shop = Stores.recognise(own).open(own, 1);
            return Stream.generate(() -> List.of(line.get(), line.get(), line.get()))
                    .limit(12)
                    .filter(cart -> shop.purchase(200 + buyer % 3, cart).isPresent())
                    .toList();
        }
    }
}
