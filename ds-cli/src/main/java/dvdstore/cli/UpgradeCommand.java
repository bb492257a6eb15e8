package dvdstore.cli;

import dvdstore.loader.Loader;
import dvdstore.loader.Progress;
import dvdstore.store.Database;
import dvdstore.store.Manifest;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "upgrade",
        description = "Brings a loaded database to the latest schema revision. The same command again resumes.",
        footer = {"  ds upgrade --db jdbc:postgresql://db1/ds3 --user bench", "  ds upgrade --config study.yaml"})
final class UpgradeCommand implements Callable<Integer> {
    @Mixin
    DatabaseOptions database;

    @Mixin
    ConfigOption config;

    @Mixin
    ConnectionsOption connections;

    @Override
    public Integer call() {
        return config.report(database, connections, this::upgrade);
    }

    private String upgrade(Database login, Progress progress) {
        int before = Loader.upgrade(login, connections.threads, progress);
        return before == Manifest.REVISION
                ? login + " already has schema revision " + before + ". Nothing was changed."
                : "Upgraded " + login + " from schema revision " + before + " to " + Manifest.REVISION + ".";
    }
}
