package dvdstore.store.original.internal;

import dvdstore.store.CartLine;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** A cart that has been priced. DVD Store leaves that to its driver. */
record Order(int customerId, List<CartLine> cart, BigDecimal net) {
    private static final BigDecimal TAX_RATE = new BigDecimal("0.0825");

    BigDecimal tax() {
        return net.multiply(TAX_RATE).setScale(2, RoundingMode.HALF_UP);
    }

    BigDecimal total() {
        return net.add(tax());
    }
}
