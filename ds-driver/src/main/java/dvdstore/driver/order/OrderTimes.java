package dvdstore.driver.order;

import dvdstore.report.Second;
import org.HdrHistogram.Histogram;

/** Adds order times to a second, each with the second in which its order began. */
final class OrderTimes {
    private OrderTimes() {}

    static void add(Second second, long beganNanos, long micros) {
        second.orderTimes().recordValue(micros);
        int age = (int) (second.elapsed() - RunClock.secondOf(beganNanos));
        if (age > 0) {
            carried(second, age).recordValue(micros);
        }
    }

    static void add(Second second, long beganSecond, Histogram times) {
        second.orderTimes().add(times);
        int age = (int) (second.elapsed() - beganSecond);
        if (age > 0) {
            carried(second, age).add(times);
        }
    }

    private static Histogram carried(Second second, int age) {
        return second.carried().computeIfAbsent(age, key -> Second.sparseHistogram());
    }
}
