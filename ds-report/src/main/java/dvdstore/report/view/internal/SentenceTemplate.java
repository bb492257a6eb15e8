package dvdstore.report.view.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Text;
import dvdstore.report.analysis.internal.SweepWarnings;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Row;
import dvdstore.report.io.internal.ShellWord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a line of {@code sentences.properties} from a finding's subject and figures. Users' text is only ever a value.
 *
 * <ul>
 *   <li><code>{name}</code> or <code>{name:format}</code> is a value, and <code>{&#64;name}</code> another line. A figure
 *       with one called <code>nameInterval</code> beside it is given with that, and rounded to it.
 *   <li><code>{name?}</code> asks that a value is known, and <code>{name=word}</code> that it is that word.
 *   <li>{@code [a|b]} is the first choice whose values are all known, or else nothing.
 *   <li><code>{.}</code> is a full stop, which the format {@code clause} leaves out.
 * </ul>
 */
final class SentenceTemplate {
    private static final ResourceBundle LINES = ResourceBundle.getBundle("dvdstore.report.view.internal.sentences");
    private static final Pattern TOKEN = Pattern.compile("\\{(@?\\w+|\\.)([:?=]?)([^}]*)}|[\\[|\\]]|[^\\[|\\]{]+");

    private final Finding finding;
    private final Map<String, @Nullable Object> values;
    private final Set<String> named = new HashSet<>();
    private final boolean typeset;
    private final boolean isClause;

    SentenceTemplate(Finding finding, boolean typeset, boolean isClause) {
        values = new HashMap<>(finding.figures());
        finding.subject().forEach((scope, name) -> values.put(scope.key(), name));
        this.finding = finding;
        this.typeset = typeset;
        this.isClause = isClause;
    }

    /** Whatever of its subject the line has no place for goes in front. */
    String fill() {
        String sentence = line(finding.kind().key()).text();
        return Stream.of(Finding.Scope.values())
                        .filter(scope -> finding.subject().containsKey(scope) && !names(scope.key()))
                        .map(this::inFront)
                        .collect(joining())
                + sentence;
    }

    /** Whether the line that was filled has a place for this value. */
    boolean names(String value) {
        return named.contains(value);
    }

    private String inFront(Finding.Scope scope) {
        double others = finding.number(SweepWarnings.OTHER_RUNS);
        return (scope == Finding.Scope.SHARD ? "Shard " : "")
                + finding.subject().get(scope)
                + (scope == Finding.Scope.RUN && others > 0 ? " and " + Text.plain(others) + " more: " : ": ");
    }

    private Choice line(String key) {
        return choose(TOKEN.matcher(LINES.getString(key)));
    }

    private record Choice(String text, boolean known) {}

    /** Reads to the closing bracket. Gives the first choice that is known, or else the last. */
    private Choice choose(Matcher tokens) {
        List<Choice> choices = new ArrayList<>();
        Choice choice = new Choice("", true);
        while (tokens.find() && !tokens.group().equals("]")) {
            if (tokens.group().equals("|")) {
                choices.add(choice);
                choice = new Choice("", true);
            } else {
                Choice part = part(tokens);
                choice = new Choice(choice.text + part.text, choice.known && part.known);
            }
        }
        return choices.stream().filter(Choice::known).findFirst().orElse(choice);
    }

    private Choice part(Matcher token) {
        String name = token.group(1);
        if (token.group().equals("[")) {
            Choice inner = choose(token);
            return new Choice(inner.known ? inner.text : "", true);
        } else if (name == null) {
            return new Choice(token.group(), true);
        } else if (name.startsWith("@")) {
            return line(name);
        } else if (name.equals(".")) {
            return new Choice(isClause ? "" : ".", true);
        }
        named.add(name);
        Object value = values.get(name);
        if (value == null
                || List.of("", false, List.of()).contains(value)
                || (value instanceof Double number && !Double.isFinite(number))) {
            return new Choice(Text.UNKNOWN, false);
        }
        if (token.group(2).equals("?") || token.group(2).equals("=")) {
            return new Choice("", token.group(2).equals("?") || value.toString().equals(token.group(3)));
        } else if (value instanceof Number number
                && values.get(name + "Interval") instanceof Row.Interval interval
                && Intervals.isWorthSaying(interval)) {
            return new Choice(signed(Intervals.ofFigure(number.doubleValue(), interval)), true);
        }
        return new Choice(format(value, token.group(3)), true);
    }

    /** A list of numbers is the ends of a range. */
    private String format(Object value, String format) {
        if (value instanceof List<?> list) {

            Stream<String> items = list.stream().map(item -> format(item, format));
            return list.get(0) instanceof Number
                    ? items.distinct().collect(joining(" to "))
                    : items.collect(joining(separator(format)));
        } else if (value instanceof Change change) {
            return signed(format.isEmpty() ? Intervals.inSentence(change) : Intervals.ofChange(change));
        } else if (value instanceof Finding part) {
            return new SentenceTemplate(part, typeset, isClause || format.startsWith("clause")).fill();
        } else if (value instanceof Number number) {
            return signed(format(number.doubleValue(), format));
        }
        return format.equals("path") ? ShellWord.of(value) : value.toString();
    }

    private String signed(String figure) {
        return typeset ? Intervals.typeset(figure) : figure;
    }

    private static String format(double number, String format) {
        return switch (format) {
            case "" -> Text.plain(number);
            case "count" -> Text.count(number);
            case "figure" -> Text.figure(number);
            case "percent" -> Text.percent(number);
            case "whole" -> Math.round(number) + "%";
            case "change" -> Text.change(number);
            case "move" ->
                number >= 100
                        ? "rose to " + Text.figure(1 + number / 100) + " times as much"
                        : (number > 0 ? "rose by " : "fell by ") + Text.percent(Math.min(99.9, Math.abs(number)));
            default -> Text.counted(Math.round(number), format.substring("#".length()));
        };
    }

    private static String separator(String format) {
        return switch (format) {
            case "semicolons", "clauses" -> "; ";
            case "sentences" -> " ";
            case "or" -> " or with ";
            case "and" -> " and ";
            case "extremes" -> ", and at the other extreme ";
            case "plus" -> " + ";
            default -> ", ";
        };
    }
}
