package dvdstore.study.drivers.internal;

import dvdstore.store.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A pod of a StatefulSet, through the user's own kubectl and its current context. */
record Pod(String namespace, String name) implements Transport {
    private static final Pattern FORM = Pattern.compile("kubernetes://([a-z0-9][a-z0-9-]*)/([a-z0-9][a-z0-9.-]*)/?");
    private static final Pattern REPLICAS = Pattern.compile("(\\d{1,4}),(\\d{0,9})");

    static List<Transport> allOf(String url) throws InterruptedException {
        Matcher form = FORM.matcher(url);
        if (!form.matches()) {
            throw Transports.notADriver(url);
        }
        String namespace = form.group(1);
        String set = form.group(2);
        String remedy = "See what this says: kubectl --namespace " + namespace + " get statefulset " + set;
        String answer;
        try {
            String output = "--output=jsonpath={.spec.replicas},{.spec.ordinals.start}";
            List<String> words = List.of("kubectl", "--namespace", namespace, "get", "statefulset", set, output);
            answer = ChildProcess.outputOf(new ProcessBuilder(words), Duration.ofMinutes(1));
        } catch (IOException e) {
            throw DriverProblem.unreachable("The pods of " + url + " could not be listed: " + e.getMessage(), remedy);
        }
        Matcher replicas = REPLICAS.matcher(answer.strip());
        if (!replicas.matches() || Integer.parseInt(replicas.group(1)) == 0) {
            throw Problem.failed(url + " has no pods.", remedy);
        }
        int first = Integer.parseInt("0" + replicas.group(2));
        return IntStream.range(first, first + Integer.parseInt(replicas.group(1)))
                .<Transport>mapToObj(ordinal -> new Pod(namespace, set + "-" + ordinal))
                .toList();
    }

    @Override
    public String longName() {
        return namespace + "/" + name;
    }

    @Override
    public List<String> command(List<String> words) {
        return Stream.concat(
                        Stream.of("kubectl", "--namespace", namespace, "exec", "--stdin", name, "--"), words.stream())
                .toList();
    }

    /** kubectl cp would need tar in the image. */
    @Override
    public ProcessBuilder copy(Path file, String to) {
        return new ProcessBuilder(command(List.of("dd", "bs=65536", "of=" + to))).redirectInput(file.toFile());
    }

    @Override
    public String remedy() {
        return "This must show Java 17 or later: kubectl --namespace " + namespace + " exec " + name
                + " -- java -version";
    }
}
