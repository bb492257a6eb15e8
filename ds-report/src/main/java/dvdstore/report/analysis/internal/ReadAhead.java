package dvdstore.report.analysis.internal;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Takes a known number of items from a source on a thread of its own, so that decoding and adding up use two cores. */
final class ReadAhead<T> implements AutoCloseable {
    /** An item is a second of all targets, which can be megabytes. */
    private static final int DEPTH = 4;

    private final ExecutorService reader = Executors.newSingleThreadExecutor();
    private final Queue<CompletableFuture<T>> ahead = new ArrayDeque<>();
    private final Supplier<T> source;
    private int left;

    ReadAhead(Supplier<T> source, int items) {
        this.source = source;
        left = items;
    }

    /** Throws what the source threw for this item. */
    T next() {
        for (; left > 0 && ahead.size() < DEPTH; left--) {
            ahead.add(CompletableFuture.supplyAsync(source, reader));
        }
        try {
            return ahead.remove().join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        reader.shutdownNow();
    }
}
