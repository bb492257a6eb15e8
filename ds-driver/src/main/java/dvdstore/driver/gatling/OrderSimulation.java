package dvdstore.driver.gatling;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.order.Crowd;
import dvdstore.driver.order.Shopper;
import io.gatling.javaapi.core.CoreDsl;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Simulation;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** A scenario for each target: every user takes a shopper, and orders until the run is over. */
public final class OrderSimulation extends Simulation {
    public OrderSimulation() {
        Users users = requireNonNull(Users.STARTING.get());
        setUp(IntStream.range(0, users.groups().size())
                .mapToObj(index -> population(users, index))
                .toList());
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
