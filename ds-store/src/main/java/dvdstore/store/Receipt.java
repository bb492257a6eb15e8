package dvdstore.store;

import java.math.BigDecimal;

public record Receipt(long orderId, BigDecimal net, BigDecimal tax) {
    public BigDecimal total() {
        return net.add(tax);
    }
}
