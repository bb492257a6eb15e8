package dvdstore.cli;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.internal.VspherePlan;
import dvdstore.driver.vsphere.internal.VmFinder;
import dvdstore.selftest.internal.Outcome;
import dvdstore.selftest.internal.SelfTest;
import dvdstore.selftest.internal.VsphereSelfTest;
import dvdstore.store.Database;
import dvdstore.store.Problem;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "selftest",
        modelTransformer = SelfTestCommand.VsphereFlags.class,
        description =
                "Tests ds on your server with a tiny store in a scratch database, or on your vSphere, and writes a file for a bug report.",
        footer = {
            "  ds selftest --db \"jdbc:sqlserver://db1;trustServerCertificate=true\" --user sa",
            "  ds selftest --db jdbc:postgresql://db1/ --user bench --scratch made_for_ds",
            "  ds selftest --vsphere https://vcenter1 --vsphere-user reader@vsphere.local --vm sql-01"
        })
final class SelfTestCommand implements Callable<Integer> {
    static final class VsphereFlags implements CommandLine.IModelTransformer {
        static final List<Setting<?>> SETTINGS =
                List.of(Setting.VSPHERE, Setting.VSPHERE_USER, Setting.VSPHERE_THUMBPRINT);

        @Override
        public CommandSpec transform(CommandSpec command) {
            return RunOptions.add(SETTINGS, command);
        }
    }

    @Spec
    CommandSpec command;

    @Option(
            names = "--vm",
            paramLabel = "NAME",
            description = "A VM to read in vSphere (default: any that is running).")
    List<String> vms = new ArrayList<>();

    @Mixin
    DatabaseOptions database;

    @Option(
            names = "--scratch",
            paramLabel = "NAME",
            description =
                    "The database to create and drop (default: ds_selftest). An empty one that exists is used, and emptied again. The one in the URL is not touched.")
    String scratch = "ds_selftest";

    @Option(names = "--out", paramLabel = "FILE", description = "The file to write (default: a new one in results).")
    @Nullable
    Path out;

    @Override
    public Integer call() throws IOException {
        Optional<VspherePlan> vsphere = VspherePlan.of(RunOptions.flags(VsphereFlags.SETTINGS, command));
        Problem.refuseIf(
                vsphere.isEmpty() && !vms.isEmpty(),
                "--vm names a VM, and there is no vSphere to look for it in.",
                "Add --vsphere.");
        Optional<Database> server =
                vsphere.isPresent() && database.url == null ? Optional.empty() : Optional.of(database.database());
        Path file = out == null ? Path.of(Runs.folder(Optional.empty(), "selftest") + ".txt") : out;
        if (Files.exists(file)) {
            throw Problem.usage(file + " exists already.", "Give --out another name.");
        }
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Path work = Files.createTempDirectory("ds-selftest");
        try (Interrupts.Scope scope = Interrupts.deferred();
                PrintWriter text = new PrintWriter(Files.newBufferedWriter(file), true)) {
            text.printf(
                    "ds %s, Java %s, %s %s (%s), %s%n%n",
                    Version.number(),
                    Runtime.version(),
                    System.getProperty("os.name"),
                    System.getProperty("os.version"),
                    System.getProperty("os.arch"),
                    Instant.now());
            List<Outcome> outcomes = run(server, vsphere, work, text);
            if (text.checkError()) {
                throw new IOException(file + " is incomplete.");
            }
            List<Outcome.Status> all = outcomes.stream().map(Outcome::status).toList();
            int failed = Collections.frequency(all, Outcome.Status.FAILED);
            int passed = Collections.frequency(all, Outcome.Status.OK);
            System.out.printf(
                    "%n%d of %d steps passed%s. The details, without passwords, are in %s%n",
                    passed, outcomes.size(), failed == 0 ? "" : ", and " + failed + " FAILED", file);
            return failed == 0 ? Exit.DONE : Exit.CHECK_FAILED;
        } finally {
            FileSystemUtils.deleteRecursively(work);
        }
    }

    private List<Outcome> run(Optional<Database> server, Optional<VspherePlan> vsphere, Path work, PrintWriter text) {
        Consumer<Outcome> listener = outcome -> {
            System.out.println(outcome);
            outcome.inFull().lines().forEach(text::println);
        };
        try {
            SelfTest.Host host =
                    new SelfTest.Host(Version.number(), WebProcess.ds(), work, Interrupts::happened, listener);
            List<Outcome> outcomes = new ArrayList<>();
            vsphere.ifPresent(plan -> outcomes.addAll(new VsphereSelfTest(plan, host)
                    .run(vms.stream().map(vm -> new VmFinder.Wanted(vm, vm, "")).toList())));
            server.ifPresent(one -> outcomes.addAll(new SelfTest(one, host).run(scratch)));
            return outcomes;
        } catch (RuntimeException e) {
            text.println(Logs.stackTrace(e));
            throw e;
        }
    }
}
