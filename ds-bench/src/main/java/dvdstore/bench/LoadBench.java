package dvdstore.bench;

import static java.util.stream.Collectors.joining;

import dvdstore.loader.Design;
import dvdstore.loader.Placement;
import dvdstore.loader.Schema;
import dvdstore.loader.rows.Slice;
import dvdstore.loader.rows.TabRows;
import dvdstore.store.Database;
import dvdstore.store.Size;
import dvdstore.store.SqlScript;
import dvdstore.store.Table;
import dvdstore.store.Workload;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The engine's own client, as an expert would use it, loads ready files into the same schema with as many connections; then
 * ds loads the same rows.
 */
final class LoadBench {
    private static final int CONNECTIONS = Math.max(2, Runtime.getRuntime().availableProcessors());
    private static final String MYSQL_SETTINGS =
            "SET foreign_key_checks = 0, unique_checks = 0, sql_log_bin = 0 /*!80027 , innodb_ddl_buffer_size = 268435456, innodb_ddl_threads = 2 */;\n";

    private final Lab lab;
    private final Design design;
    private final Database database;
    private final boolean postgres;

    LoadBench(Lab lab, Size size) {
        this.lab = lab;
        design = new Design(size, Workload.DS3, 1, 1, true, Placement.DEFAULT);
        database = lab.database();
        postgres = lab.isPostgres();
    }

    void run() throws Exception {
        List<String> copies = writeFiles();
        Figure time = new Figure(
                "Loading " + design.size() + " into " + database.engine(), "s", "ds", postgres ? "psql" : "mysql");
        for (int round = 0; round < lab.rounds; round++) {
            lab.recreate(design);
            double baseline = clientSeconds(copies);
            lab.recreate(design);
            time.add(load(), baseline);
        }
        time.print();
    }

    void againstCheck() throws IOException, InterruptedException {
        Figure time = new Figure("Checking " + design.size() + " on " + database.engine(), "s", "ds check", "ds load");
        for (int round = 0; round < lab.rounds; round++) {
            lab.recreate(design);
            double load = load();
            time.add(
                    Lab.run(lab.ds("check", "--db", lab.url, "--threads", CONNECTIONS))
                            .seconds(),
                    load);
        }
        time.print();
    }

    private double load() throws IOException, InterruptedException {
        String url = postgres ? lab.url : lab.url + "&sessionVariables=sql_log_bin=0";
        return Lab.run(lab.ds("load", "--db", url, "--size", design.size(), "--threads", CONNECTIONS))
                .seconds();
    }

    private double clientSeconds(List<String> copies) throws InterruptedException, ExecutionException {
        Schema schema = new Schema(database.engine(), design);
        long start = System.nanoTime();
        inParallel(List.of(script(schema.steps(Schema.Part.TABLES))));
        inParallel(copies);
        for (Schema.Part part : EnumSet.complementOf(EnumSet.of(Schema.Part.CONTROL, Schema.Part.TABLES))) {
            inParallel(schema.stepsByTable(part).entrySet().stream()
                    .sorted(Comparator.comparingLong(group -> -Schema.tableOf(group.getKey())
                            .map(table -> table.rows(design.size()))
                            .orElse(0L)))
                    .map(group -> script(group.getValue()))
                    .toList());
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** Gives the script that loads each table from one file in key order, the largest first. */
    private List<String> writeFiles() throws IOException {
        Map<String, Long> scripts = new HashMap<>();
        TabRows out = new TabRows();
        for (Table table : Table.values()) {
            Path file = lab.file(table + ".tsv");
            try (FileOutputStream written = new FileOutputStream(file.toFile())) {
                for (Slice slice = design.dataset().of(table).slice(1, Long.MAX_VALUE); slice.fill(out); ) {
                    written.write(out.buffer(), 0, out.size());
                }
                written.getFD().sync();
            }
            scripts.put(
                    postgres
                            ? "BEGIN;\nTRUNCATE " + table.in(1) + ";\n\\copy " + table.in(1) + " FROM '" + file
                                    + "' (FREEZE)\nCOMMIT;\n"
                            : MYSQL_SETTINGS + "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE " + table.in(1)
                                    + " CHARACTER SET utf8mb4;\n",
                    table.rows(design.size()));
        }
        return scripts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    private String script(List<SqlScript.Step> steps) {
        return postgres
                ? "SET maintenance_work_mem = '256MB';\n"
                        + steps.stream()
                                // Rows that were copied in frozen need no VACUUM.
                                .filter(step -> !step.name().endsWith("_freeze"))
                                .map(step -> step.sql().replace("VACUUM (ANALYZE)", "ANALYZE") + ";\n")
                                .collect(joining())
                : MYSQL_SETTINGS + "DELIMITER //\n"
                        + steps.stream().map(step -> step.sql() + " //\n").collect(joining());
    }

    private void inParallel(List<String> scripts) throws InterruptedException, ExecutionException {
        ExecutorService connections = Executors.newFixedThreadPool(CONNECTIONS);
        try {
            for (Future<Lab.Ran> ran : connections.invokeAll(scripts.stream()
                    .<Callable<Lab.Ran>>map(script -> () -> client(script))
                    .toList())) {
                ran.get();
            }
        } finally {
            connections.shutdown();
        }
    }

    private Lab.Ran client(String script) throws IOException, InterruptedException {
        Path file = Files.writeString(lab.file(UUID.randomUUID() + ".sql"), script);
        URI server = URI.create(lab.libpqUrl());
        ProcessBuilder client = postgres
                ? Lab.program("psql", "-v", "ON_ERROR_STOP=1", lab.libpqUrl())
                : Lab.program(
                        "mysql",
                        "--no-defaults",
                        "--comments",
                        "--local-infile=1",
                        "--host=" + server.getHost(),
                        "--port=" + server.getPort(),
                        "--" + server.getQuery(),
                        database.name().orElseThrow());
        return Lab.run(client.redirectInput(file.toFile()));
    }
}
