package dvdstore.report.view;

import dvdstore.report.Result;
import dvdstore.report.internal.Columns;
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

    static Document.Section of(Result result) {
        List<Grid> grids = new ArrayList<>(List.of(RunTables.pairs("run", result.settings())));
        grids.addAll(byTarget("overrides", result, target -> {
            Map<String, Object> own = new TreeMap<>(target.settings());
            own.entrySet().removeAll(result.settings().entrySet());
            own.keySet().removeAll(List.of("name", "target"));
            if (result.targets().size() > 1) {
                own.put("url", target.url());
            }
            return own;
        }));
        grids.addAll(byTarget("data", result, target -> {
            Map<String, Object> data = new LinkedHashMap<>(target.manifest());
            data.entrySet()
                    .removeIf(entry -> entry.getKey().matches("rows\\..*|loadId|state")
                            || entry.getValue().equals(""));
            Optional.ofNullable(target.earlierOrders()).ifPresent(count -> data.put("orders of earlier runs", count));
            return data;
        }));
        grids.addAll(byTarget("database", result, target -> {
            Map<String, Object> server =
                    new LinkedHashMap<>(Map.of("version", target.database().version()));
            server.putAll(target.database().settings());
            return server;
        }));
        grids.add(RunTables.pairs("driver", result.versions()));
        return new Document.Section(
                "Settings",
                "Each setting of the run is an option of ds run. These figures compare with other runs of ds, not with DVD Store 3.5's or VMmark's.",
                List.of(),
                grids,
                "");
    }

    /** One table of what all targets share, and one with a row for each target of what they do not. */
    private static List<Grid> byTarget(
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
        Columns<Result.Target> columns =
                new Columns<>(differing.isEmpty() ? List.of() : result.targets()).add("target", Result.Target::name);
        differing.forEach(
                name -> columns.add(name, target -> values.apply(target).getOrDefault(name, "")));
        return List.of(
                RunTables.pairs(what, shared),
                RunTables.grid(1 + differing.size(), columns).withCaption("Each target's " + what));
    }
}
