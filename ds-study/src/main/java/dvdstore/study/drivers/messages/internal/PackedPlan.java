package dvdstore.study.drivers.messages.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.Run;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import dvdstore.driver.settings.internal.Share;
import dvdstore.report.Text;
import dvdstore.store.Database;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a driver needs of a plan, with each value as a user would type it. It holds passwords, and is only ever in memory. */
public record PackedPlan(String version, Map<String, List<String>> settings, List<Target> targets) {
    private static final Set<Setting<?>> OF_THE_LOAD = Set.of(
            Setting.WARMUP, Setting.WARMUP_LIMIT, Setting.DURATION, Setting.RAMP_RATE, Setting.SEED, Setting.TEST_BED);

    /** @param share null if it is left to other drivers */
    public record Target(
            String name,
            Map<String, List<String>> settings,
            @Nullable Share share,
            Map<String, String> login) {
        TargetPlan unpack() {
            List<Share> shares = share == null ? List.of() : List.of(share);
            return new TargetPlan(name, parsed(settings).setAll(Share.SETTING, shares));
        }
    }

    /** @param shares the driver's, by the index of their target */
    public static PackedPlan of(RunPlan plan, Map<Integer, Share> shares, Run.Context context) {
        List<Target> targets = new ArrayList<>();
        for (TargetPlan target : plan.targets()) {
            Share share = shares.get(targets.size());
            boolean needsLogin = share != null && target.databaseUrl().isPresent();
            Map<String, String> login =
                    needsLogin ? context.databases().apply(target).environment() : Map.of();
            Map<String, List<String>> own =
                    typed(target.settings(), setting -> setting.scope() == Setting.Scope.TARGET);
            targets.add(new Target(target.name(), own, share, login));
        }
        return new PackedPlan(context.version(), typed(plan.settings(), OF_THE_LOAD::contains), targets);
    }

    public RunPlan unpack() {
        return new RunPlan(
                parsed(settings), targets.stream().map(Target::unpack).toList());
    }

    public Run.Context context() {
        Map<String, Map<String, String>> logins = new HashMap<>();
        targets.forEach(target -> logins.put(target.name, target.login));
        return new Run.Context(version, target -> {
            Map<String, String> login = requireNonNull(logins.get(target.name()));
            return Database.at(target.databaseUrl().orElseThrow(), login.get("DS_USER"), login.get("DS_PASSWORD"));
        });
    }

    @Override
    public String toString() {
        return "a plan for " + Text.counted(targets.size(), "target");
    }

    private static Map<String, List<String>> typed(Settings settings, Predicate<Setting<?>> wanted) {
        Map<String, Object> described = settings.describe(wanted);
        Map<String, List<String>> typed = new HashMap<>();
        for (Setting<?> setting : Setting.ALL) {
            if (settings.has(setting) && wanted.test(setting)) {
                // A result's spelling has the words for special times, but no passwords.
                Stream<String> values = settings.all(setting).stream()
                        .map(value -> value instanceof Duration
                                ? String.valueOf(described.get(setting.name()))
                                : value instanceof Double number
                                        ? BigDecimal.valueOf(number).toPlainString()
                                        : value.toString());
                typed.put(setting.name(), values.toList());
            }
        }
        return typed;
    }

    private static Settings parsed(Map<String, List<String>> typed) {
        Settings settings = Settings.NONE;
        for (var entry : typed.entrySet()) {
            settings = settings.with(Setting.named(entry.getKey()).orElseThrow(), entry.getKey(), entry.getValue());
        }
        return settings;
    }
}
