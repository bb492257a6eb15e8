package dvdstore.web;

import dvdstore.store.Call;
import dvdstore.store.Customer;
import dvdstore.store.Limits;
import dvdstore.web.internal.RegistrationField;
import dvdstore.web.internal.Screens;
import java.io.IOException;
import java.time.YearMonth;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** Becoming a customer. */
final class RegistrationPages {
    private static final Map<String, String> LABELS =
            RegistrationField.ALL.stream().collect(Collectors.toMap(RegistrationField::name, RegistrationField::label));

    private RegistrationPages() {}

    static void form(Visit visit) throws IOException {
        show(visit, Map.of(), false, "");
    }

    static void newCustomer(Visit visit) throws IOException {
        try {
            register(visit, customer(visit.form()));
        } catch (Refusal refusal) {
            if (!visit.isFromOurForm()) {
                throw refusal;
            }
            visit.response().setStatus(refusal.status());
            show(visit, entered(visit), false, refusal.byLabel(LABELS));
        }
    }

    private static void register(Visit visit, Customer customer) throws IOException {
        OptionalLong id = visit.isFromOurForm() ? addOnce(visit, customer) : add(visit, customer);
        if (id.isEmpty()) {
            show(visit, entered(visit), true, "");
            return;
        }
        visit.signIn(id.getAsLong());
        visit.say(
                visit.frame("You are registered").leadingWith("customerid", id.getAsLong()),
                Markup.inert("Welcome, " + customer.firstName() + " " + customer.lastName() + ". You sign in"
                        + (visit.calls().manifest().stores() > 1 ? " to store " + visit.store() : "") + " as "
                        + customer.username() + " and pay with the card " + masked(customer.cardNumber()) + "."));
    }

    private static OptionalLong add(Visit visit, Customer customer) {
        return visit.call(Call.NEW_CUSTOMER, store -> store.newCustomer(customer));
    }

    /** The name may be taken by this very person, whose earlier try got no answer. */
    private static OptionalLong addOnce(Visit visit, Customer customer) {
        return visit.submission(Call.NEW_CUSTOMER, customer.username()).once(visit.form(), Optional::empty, () -> {
            OptionalLong id = add(visit, customer);
            return id.isPresent() ? id : visit.contributed(made -> made.customer(customer));
        });
    }

    private static void show(Visit visit, Map<String, String> entered, boolean taken, String complaint)
            throws IOException {
        View.Register view = new View.Register(visit.frame("Register"), entered, taken);
        visit.show(
                "register.jte",
                new Screens.Register(view, visit.calls().manifest().stores(), complaint));
    }

    private static Map<String, String> entered(Visit visit) {
        return RegistrationField.ALL.stream()
                .filter(field -> !field.isSecret())
                .map(RegistrationField::name)
                .collect(Collectors.toMap(name -> name, visit.form()::asTyped));
    }

    private static Customer customer(Form form) {
        return new Customer(
                text(form, RegistrationField.FIRST_NAME),
                text(form, RegistrationField.LAST_NAME),
                text(form, RegistrationField.ADDRESS),
                text(form, RegistrationField.SECOND_LINE),
                text(form, RegistrationField.CITY),
                text(form, RegistrationField.STATE),
                text(form, RegistrationField.ZIP),
                text(form, RegistrationField.COUNTRY),
                text(form, RegistrationField.EMAIL),
                text(form, RegistrationField.PHONE),
                number(form, RegistrationField.CARD_TYPE),
                text(form, RegistrationField.CARD),
                YearMonth.of(number(form, RegistrationField.YEAR), number(form, RegistrationField.MONTH)),
                credential(form, RegistrationField.USERNAME),
                credential(form, RegistrationField.PASSWORD),
                number(form, RegistrationField.AGE),
                number(form, RegistrationField.INCOME),
                text(form, RegistrationField.GENDER));
    }

    private static String text(Form form, RegistrationField field) {
        return field.kind() == RegistrationField.Kind.OPTIONAL
                ? form.optionalText(field.name(), Limits.FIELD)
                : form.visibleText(field.name(), Limits.FIELD);
    }

    private static int number(Form form, RegistrationField field) {
        return form.number(field.name(), field.low(), field.high());
    }

    private static String credential(Form form, RegistrationField field) {
        String text = text(form, field);
        if (!Customer.isCredential(text)) {
            throw Refusal.badParameter(field.name(), "cannot end in a blank");
        }
        return text;
    }

    private static String masked(String card) {
        String digits = card.replaceAll("\\D", "");
        return "••••" + (digits.length() > 8 ? " " + digits.substring(digits.length() - 4) : "");
    }
}
