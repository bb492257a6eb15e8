package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Customer;
import dvdstore.store.Limits;
import dvdstore.store.Login;
import dvdstore.store.Workload;
import java.io.IOException;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Signing in, registering and joining. */
final class AccountPages {
    private static final List<String> ENTERED_AGAIN = List.of(
            "firstname",
            "lastname",
            "address1",
            "address2",
            "city",
            "state",
            "zip",
            "country",
            "email",
            "phone",
            "username",
            "creditcardtype",
            "ccexpmon",
            "ccexpyr",
            "age",
            "income",
            "gender");

    private AccountPages() {}

    static void signIn(Visit visit) throws IOException {
        showSignIn(visit, false);
    }

    static void login(Visit visit) throws IOException {
        String username = visit.form().text("username", Limits.FIELD);
        String password = visit.form().text("password", Limits.FIELD);
        Optional<Login> login = visit.call(Call.LOGIN, store -> store.login(username, password));
        if (login.isEmpty()) {
            showSignIn(visit, true);
            return;
        }
        long id = login.get().customerId();
        visit.signIn(id);
        visit.show(
                "welcome.jte",
                new View.Welcome(
                        visit.frame("Welcome back").leadingWith("customerid", id),
                        login.get().purchases()));
    }

    static void register(Visit visit) throws IOException {
        visit.show("register.jte", new View.Register(visit.frame("Register"), Map.of(), false));
    }

    static void newCustomer(Visit visit) throws IOException {
        Form form = visit.form();
        Customer customer = customer(form);
        OptionalLong id = visit.call(Call.NEW_CUSTOMER, store -> store.newCustomer(customer));
        if (id.isEmpty()) {
            Map<String, String> entered = ENTERED_AGAIN.stream()
                    .collect(Collectors.toMap(name -> name, name -> form.optionalText(name, Limits.FIELD)));
            visit.show("register.jte", new View.Register(visit.frame("Register"), entered, true));
            return;
        }
        visit.signIn(id.getAsLong());
        visit.say(
                visit.frame("You are registered").leadingWith("customerid", id.getAsLong()),
                Markup.inert("Welcome, " + customer.firstName() + " " + customer.lastName()
                        + ". You sign in as " + customer.username() + " and pay with the card "
                        + masked(customer.cardNumber()) + "."));
    }

    static void join(Visit visit) throws IOException {
        visit.require(Workload.DS3);
        visit.customer();
        visit.show("join.jte", visit.frame("Become a member"));
    }

    static void newMember(Visit visit) throws IOException {
        long customer = visit.customer();
        int level = visit.form().number("membershiplevel", 1, 3);
        boolean joined = visit.call(Call.NEW_MEMBER, store -> store.newMember(customer, level));
        visit.say(
                visit.frame("Membership").leadingWith("customerid", customer),
                joined ? "You are now a member at level " + level + ", for a year." : "You are a member already.");
    }

    private static void showSignIn(Visit visit, boolean failed) throws IOException {
        visit.show(
                "signin.jte",
                new View.SignIn(visit.frame("Sign in"), visit.calls().manifest().stores(), failed));
    }

    private static Customer customer(Form form) {
        UnaryOperator<String> text = name -> form.text(name, Limits.FIELD);
        UnaryOperator<String> credential = name -> {
            if (!Customer.isCredential(text.apply(name))) {
                throw Refusal.badParameter(name, "cannot end in a blank");
            }
            return text.apply(name);
        };
        return new Customer(
                text.apply("firstname"),
                text.apply("lastname"),
                text.apply("address1"),
                form.optionalText("address2", Limits.FIELD),
                text.apply("city"),
                form.optionalText("state", Limits.FIELD),
                text.apply("zip"),
                text.apply("country"),
                text.apply("email"),
                text.apply("phone"),
                form.number("creditcardtype", 1, 5),
                text.apply("creditcard"),
                YearMonth.of(form.number("ccexpyr", 1900, 9999), form.number("ccexpmon", 1, 12)),
                credential.apply("username"),
                credential.apply("password"),
                form.number("age", 0, 150),
                form.number("income", 0, 2_000_000_000),
                text.apply("gender"));
    }

    private static String masked(String card) {
        String digits = card.replaceAll("\\D", "");
        return "••••" + (digits.length() > 8 ? " " + digits.substring(digits.length() - 4) : "");
    }
}
