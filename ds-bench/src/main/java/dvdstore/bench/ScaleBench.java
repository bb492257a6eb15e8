package dvdstore.bench;

import static java.util.Objects.requireNonNull;

import dvdstore.loader.Design;
import dvdstore.loader.Placement;
import dvdstore.report.view.internal.Table;
import dvdstore.store.Manifest;
import dvdstore.store.Session;
import dvdstore.store.Size;
import dvdstore.store.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What changes with a store's size: the work of each call, and the memory of each command. */
record ScaleBench(Lab lab, int revision) {
    void run(List<Size> sizes) throws IOException, InterruptedException {
        Map<Size, Map<String, CallCosts.Cost>> costs = new LinkedHashMap<>();
        for (Size size : sizes) {
            costs.put(size, measure(size));
        }
        Map<String, CallCosts.Cost> first = requireNonNull(costs.get(sizes.get(0)));
        Map<String, CallCosts.Cost> last = requireNonNull(costs.get(sizes.get(sizes.size() - 1)));
        Table<String> table = new Table<>("", first.keySet()).text("call", call -> call);
        costs.forEach((size, own) -> table.count(
                size + " pages", call -> requireNonNull(own.get(call)).pages()));
        table.figure(
                "last / first",
                call -> requireNonNull(last.get(call)).pages()
                        / requireNonNull(first.get(call)).pages());
        costs.forEach((size, own) ->
                table.count(size + " us", call -> requireNonNull(own.get(call)).micros()));
        System.out.println(table.printed().text());
    }

    private Map<String, CallCosts.Cost> measure(Size size) throws IOException, InterruptedException {
        Design design = new Design(size, Workload.DS3, 1, 1, true, Placement.DEFAULT);
        lab.recreate(design);
        SlicedStore sliced = new SlicedStore(design);
        Lab.say("%s: resuming behind %,d chunks", size, sliced.begin(lab.database(), revision));
        // The load's last step finds that rows are missing, and so must the check.
        command(1, "rows instead of", "load", "--db", lab.url, "--size", size);
        try (Session session = lab.database().open()) {
            Manifest.setState(session, Manifest.State.READY);
        }
        String loaded = fingerprint();
        Map<String, CallCosts.Cost> costs = CallCosts.measure(lab, size, sliced);
        // Most customers and reviews are missing. A review search would go through the whole catalogue.
        command(
                0,
                "OPM",
                "run",
                "--target=" + lab.url,
                "--new-customers=100",
                "--new-ratings=0",
                "--review-searches=0",
                "--qos=errors<=0%",
                "--warmup=0s",
                "--duration=5s",
                "--out=" + lab.file("run" + size));
        command(0, "undone", "reset", "--db", lab.url);
        if (!fingerprint().equals(loaded)) {
            throw new IllegalStateException("The reset did not restore the store of " + size + ".");
        }
        return costs;
    }

    private String fingerprint() throws IOException, InterruptedException {
        return command(3, "fingerprint", "check", "--db", lab.url)
                .lines()
                .filter(line -> line.startsWith("fingerprint"))
                .findFirst()
                .orElseThrow();
    }

    /** Runs ds, and prints its time and its peak memory. */
    private String command(int status, String says, Object... arguments) throws IOException, InterruptedException {
        Path used = lab.file("used");
        ProcessBuilder ds = lab.ds(arguments).redirectOutput(lab.file("output").toFile());
        ds.command().addAll(0, List.of("/usr/bin/time", "--quiet", "--output=" + used, "--format=%e s, at most %M KB"));
        int ended = ds.start().waitFor();
        String output = Files.readString(lab.file("output"));
        if (ended != status || !output.contains(says)) {
            throw new IllegalStateException("ds " + arguments[0] + " ended with " + ended + ":\n" + output);
        }
        System.out.println(
                "  ds " + arguments[0] + ": " + Files.readString(used).strip());
        output.lines()
                .filter(line -> line.startsWith("Resuming") || line.endsWith(" left"))
                .limit(3)
                .forEach(line -> System.out.println("    " + line));
        return output;
    }
}
