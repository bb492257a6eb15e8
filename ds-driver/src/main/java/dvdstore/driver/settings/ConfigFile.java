package dvdstore.driver.settings;

import dvdstore.store.Names;
import dvdstore.store.Problem;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A YAML file of settings. Values are taken as they are written, so YAML's own types play no part.
 *
 * @param targets each with its URL and its overrides
 */
public record ConfigFile(Settings shared, List<Settings> targets) {
    public static final ConfigFile NONE = new ConfigFile(Settings.NONE, List.of());

    public static ConfigFile read(Path file) {
        try {
            Node root = new Yaml().compose(new StringReader(TextFile.read(file)));
            if (root == null) {
                throw Problem.usage(file + " has no settings.", "Write lines such as 'threads: 8'.");
            }
            List<Settings> targets = new ArrayList<>();
            return new ConfigFile(new Reader(file, targets).settings(root, true), targets);
        } catch (MarkedYAMLException e) {
            // The library's own message quotes the line, which may hold a password.
            throw Problem.usage(
                    file + " line " + (e.getProblemMark().getLine() + 1) + " is not YAML: " + e.getProblem() + ".",
                    "Indent with blanks, and put a value with a colon or a backslash in single quotes.");
        } catch (YAMLException e) {
            throw Problem.usage(file + " is not YAML: " + e.getMessage() + ".", "Save it as plain text.");
        }
    }

    private record Reader(Path file, List<Settings> targets) {
        Settings settings(Node node, boolean top) {
            if (!(node instanceof MappingNode mapping)) {
                throw Problem.usage(
                        at(node) + " has no 'name: value'.",
                        "Write each setting like 'threads: 8', with a blank after the colon.");
            }
            Settings settings = Settings.NONE;
            Set<String> seen = new HashSet<>();
            for (NodeTuple entry : mapping.getValue()) {
                String typed = text(entry.getKeyNode());
                String key = !top && typed.equals("url") ? Setting.TARGET.name() : typed;
                String where = at(entry.getKeyNode());
                if (!seen.add(key)) {
                    throw Problem.usage(where + " sets '" + typed + "' a second time.", "Keep one.");
                } else if (top && key.equals("targets")) {
                    items(entry.getValueNode()).forEach(item -> targets.add(target(item)));
                } else {
                    Setting<?> setting = setting(key, where, top);
                    boolean repeats = setting.repeats() && (top || !setting.equals(Setting.TARGET));
                    settings = settings.with(
                            setting,
                            where + ", " + typed,
                            repeats ? texts(entry.getValueNode()) : List.of(text(entry.getValueNode())));
                }
            }
            if (seen.contains("targets") && seen.contains("target")) {
                throw Problem.usage(file + " has both 'target' and 'targets'.", "Put them all under 'targets'.");
            }
            return settings;
        }

        private Settings target(Node item) {
            Settings target = item instanceof ScalarNode
                    ? Settings.NONE.with(Setting.TARGET, at(item), List.of(text(item)))
                    : settings(item, false);
            if (!target.has(Setting.TARGET)) {
                throw Problem.usage(at(item) + ": this target has no URL.", "Add 'url: http://HOST:8080'.");
            }
            return target;
        }

        private Setting<?> setting(String key, String where, boolean top) {
            List<String> known = Stream.concat(
                            Setting.ALL.stream().map(Setting::name), Stream.of(top ? "targets" : "url"))
                    .toList();
            Setting<?> setting = Setting.named(key)
                    .orElseThrow(() -> Problem.usage(
                            where + ": there is no setting '" + key + "'.",
                            "The nearest is '" + Names.nearest(key, known) + "'."));
            if (!top && setting.scope() != Setting.Scope.TARGET) {
                throw Problem.usage(
                        where + ": '" + key + "' belongs to the whole run, not to one target.",
                        "Move it to the top level.");
            }
            return setting;
        }

        /** A mapping reads as a list of KEY=VALUE, which suits labels. */
        private List<String> texts(Node node) {
            return node instanceof MappingNode pairs
                    ? pairs.getValue().stream()
                            .map(pair -> text(pair.getKeyNode()) + "=" + text(pair.getValueNode()))
                            .toList()
                    : items(node).stream().map(this::text).toList();
        }

        private static List<Node> items(Node node) {
            return node instanceof SequenceNode list ? list.getValue() : List.of(node);
        }

        private String text(Node node) {
            if (node instanceof ScalarNode scalar) {
                return scalar.getValue();
            }
            throw Problem.usage(
                    at(node) + " needs a single value.",
                    "Put a value that holds ': ' or starts with a bracket in single quotes.");
        }

        private String at(Node node) {
            return file + " line " + (node.getStartMark().getLine() + 1);
        }
    }
}
