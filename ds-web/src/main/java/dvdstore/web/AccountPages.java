package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Limits;
import dvdstore.store.Login;
import dvdstore.store.Workload;
import dvdstore.store.internal.Accounts;
import dvdstore.web.internal.Screens;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Signing in, joining, and the customer's orders. */
final class AccountPages {
    private AccountPages() {}

    static void signIn(Visit visit) throws IOException {
        showSignIn(visit, false, "");
    }

    static void login(Visit visit) throws IOException {
        String username = visit.form().text("username", Limits.FIELD);
        String password = visit.form().text("password", Limits.FIELD);
        Optional<Login> login = visit.call(Call.LOGIN, store -> store.login(username, password));
        if (login.isEmpty()) {
            showSignIn(visit, true, username);
            return;
        }
        long id = login.get().customerId();
        visit.signIn(id);
        View.Frame frame = visit.frame("Welcome back").leadingWith("customerid", id);
        visit.show("welcome.jte", new View.Welcome(frame, login.get().purchases()));
    }

    static void membership(Visit visit) throws IOException {
        visit.require(Workload.DS3);
        long customer = visit.customer();
        Optional<Accounts.Membership> held = visit.lookUp(accounts -> accounts.membership(customer));
        View.Frame frame = visit.frame(held.isEmpty() ? "Become a member" : "Your membership");
        boolean expired = held.isPresent() && held.get().expires().isBefore(LocalDate.now(ZoneOffset.UTC));
        visit.show("join.jte", new Screens.Membership(frame, held, expired, Notice.askedFor(visit.form())));
    }

    static void newMember(Visit visit) throws IOException {
        long customer = visit.customer();
        int level = visit.form().number("membershiplevel", 1, 3);
        Supplier<Boolean> join = () -> visit.call(Call.NEW_MEMBER, store -> store.newMember(customer, level));
        if (visit.isFromOurForm()) {
            boolean joined = visit.submission(Call.NEW_MEMBER, customer).once(visit.form(), Optional::empty, join);
            visit.redirect((joined ? Notice.JOINED : Notice.JOINED_ALREADY).on(visit.address("join.html")));
            return;
        }
        boolean joined = join.get();
        visit.say(
                visit.frame("Membership").leadingWith("customerid", customer),
                joined
                        ? "You are now a member at level " + level + ", for a year."
                        : "You are a member already, or were one: a membership that has expired cannot be renewed.");
    }

    /** All of them, or the one that {@code orderid} names. */
    static void orders(Visit visit) throws IOException {
        long customer = visit.customer();
        long id = visit.form().has("orderid") ? visit.form().id("orderid") : 0;
        List<Accounts.Order> orders = visit.lookUp(accounts -> accounts.orders(customer)).stream()
                .filter(order -> id == 0 || order.id() == id)
                .toList();
        if (id != 0 && orders.isEmpty()) {
            throw Refusal.notFound("You have no order " + id + ".");
        }
        View.Frame frame = visit.frame(id == 0 ? "Your orders" : "Your order");
        visit.show("orders.jte", new Screens.Orders(frame, orders, Notice.askedFor(visit.form())));
    }

    private static void showSignIn(Visit visit, boolean failed, String username) throws IOException {
        View.SignIn view =
                new View.SignIn(visit.frame("Sign in"), visit.calls().manifest().stores(), failed);
        visit.show("signin.jte", new Screens.SignIn(view, username));
    }
}
