package dvdstore.bench;

import dvdstore.loader.postgresql.CopyRows;
import dvdstore.loader.rows.Dataset;
import dvdstore.loader.rows.RowWriter;
import dvdstore.loader.rows.Slice;
import dvdstore.loader.rows.TabRows;
import dvdstore.store.Size;
import dvdstore.store.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates and encodes every row of a store, and throws them away. */
final class GenerateBench {
    private GenerateBench() {}

    static void run(Size size, int rounds) {
        int cores = Runtime.getRuntime().availableProcessors();
        Map<String, Function<Table, RowWriter>> formats =
                new TreeMap<>(Map.of("binary COPY", CopyRows::new, "text", table -> new TabRows()));
        formats.values().forEach(format -> megabytesPerSecond(new Size(10), format, cores));
        formats.forEach((name, format) -> {
            Figure rate = new Figure("Generating rows as " + name, "MB/s", cores + " cores", "one");
            for (int round = 0; round < rounds; round++) {
                rate.add(megabytesPerSecond(size, format, cores), megabytesPerSecond(size, format, 1));
            }
            rate.print();
        });
    }

    private static double megabytesPerSecond(Size size, Function<Table, RowWriter> format, int threads) {
        Dataset dataset = new Dataset(size, 1);
        ForkJoinPool pool = new ForkJoinPool(threads);
        long start = System.nanoTime();
        List<CompletableFuture<Long>> chunks = Stream.of(Table.values())
                .map(dataset::of)
                .flatMap(rows -> IntStream.range(0, rows.chunks())
                        .mapToObj(chunk -> CompletableFuture.supplyAsync(
                                () -> bytes(rows.chunk(chunk), format.apply(rows.table())), pool)))
                .toList();
        long bytes = chunks.stream().mapToLong(CompletableFuture::join).sum();
        pool.shutdown();
        return bytes * 1e3 / (System.nanoTime() - start);
    }

    private static long bytes(Slice slice, RowWriter out) {
        long bytes = 0;
        while (slice.fill(out)) {
            bytes += out.size();
        }
        return bytes;
    }
}
