package dvdstore.driver.gatling;

import dvdstore.driver.order.Crowd;
import dvdstore.driver.order.Shopper;
import io.gatling.javaapi.core.CoreDsl;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Simulation;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A scenario for each target: every user takes a shopper, and orders until the run is over. In a Gatling build of your
 * own, it makes the run of the file that the system property {@code ds.config} names.
 */
public final class OrderSimulation extends Simulation {
    private final @Nullable HostedRun hosted = Users.STARTING.get() == null ? new HostedRun() : null;

    public OrderSimulation() {
        Users users = hosted == null ? Users.STARTING.get() : hosted.start();
        setUp(IntStream.range(0, users.groups().size())
                .mapToObj(index -> population(users, index))
                .toList());
    }

    @Override
    public void after() {
        if (hosted != null) {
            hosted.finish();
        }
    }

    private static PopulationBuilder population(Users users, int index) {
        Users.Group group = users.groups().get(index);
        Crowd crowd = group.crowd();
        Queue<Shopper> waiting = new ConcurrentLinkedQueue<>(crowd.shoppers());
        return CoreDsl.scenario("target " + index)
                .exec(session -> {
                    users.userArrived();
                    return session.set(OrderAction.SHOPPER, waiting.remove());
                })
                .asLongAs(session -> !crowd.clock().isOver())
                .on(OrderAction.builder(crowd.clock(), group.client(), users))
                .injectOpen(CoreDsl.atOnceUsers(crowd.shoppers().size()));
    }
}
