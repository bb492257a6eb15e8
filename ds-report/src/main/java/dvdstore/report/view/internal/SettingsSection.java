package dvdstore.report.view.internal;

import dvdstore.report.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** All that is needed to repeat a run. What its targets share is said once. */
final class SettingsSection {
    private SettingsSection() {}

    static Section of(Result result) {
        List<Table<?>> tables = new ArrayList<>(List.of(ResultTables.pairs("run", result.settings())));
        tables.addAll(byTarget("overrides", result, target -> {
            Map<String, Object> own = new TreeMap<>(target.settings());
            own.entrySet().removeAll(result.settings().entrySet());
            own.keySet().removeAll(List.of("name", "target"));
            if (result.targets().size() > 1) {
                own.put("url", target.url());
            }
            return own;
        }));
        tables.addAll(byTarget("data", result, target -> {
            Map<String, Object> data = new LinkedHashMap<>(target.manifest());
            data.entrySet()
                    .removeIf(entry -> entry.getKey().matches("rows\\..*|loadId|state")
                            || entry.getValue().equals(""));
            Optional.ofNullable(target.earlierOrders()).ifPresent(count -> data.put("orders of earlier runs", count));
            return data;
        }));
        tables.addAll(byTarget("database", result, target -> {
            Map<String, Object> server =
                    new LinkedHashMap<>(Map.of("version", target.database().version()));
            server.putAll(target.database().settings());
            return server;
        }));

        return Section.of(
                "Settings",
                "Each setting of the run is an option of ds run. These figures compare with other runs of ds, not with DVD Store 3.5's or VMmark's.",
                tables.toArray(Table<?>[]::new));
    }

    /** One table of what all targets share, and one with a row for each target of what they do not. */
    private static List<Table<?>> byTarget(
            String what, Result result, Function<Result.Target, Map<String, Object>> values) {
        Map<String, Object> shared = values.apply(result.targets().get(0));
        result.targets()
                .forEach(target ->
                        shared.entrySet().retainAll(values.apply(target).entrySet()));
        List<String> differing = result.targets().stream()
                .flatMap(target -> values.apply(target).keySet().stream())
                .distinct()
                .filter(name -> !shared.containsKey(name))
                .toList();
        Table<Result.Target> own = new Table<>(
                        "Each target's " + what, differing.isEmpty() ? List.<Result.Target>of() : result.targets())
                .text("target", Result.Target::name);
        differing.forEach(name -> own.text(name, target -> values.apply(target).getOrDefault(name, "")));
        return List.of(ResultTables.pairs(what, shared), own);
    }
}
