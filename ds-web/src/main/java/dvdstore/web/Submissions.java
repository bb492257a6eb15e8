package dvdstore.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Makes a form's write once, however often the browser sends it. Drivers' requests never come here. */
final class Submissions {
    private static final int REMEMBERED = 10_000;

    @SuppressWarnings("serial") // Never serialized.
    private final Map<UUID, CompletableFuture<?>> outcomes = Collections.synchronizedMap(new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<UUID, CompletableFuture<?>> eldest) {
            return size() > REMEMBERED;
        }
    });

    /** A repeat waits for the first, and gets its outcome. Only a write that certainly failed can be tried again. */
    @SuppressWarnings("unchecked") // The key holds the page, and each page makes one kind of write.
    <T> T once(HttpServletRequest request, Supplier<T> write) {
        UUID key = key(request);
        CompletableFuture<T> mine = new CompletableFuture<>();
        CompletableFuture<T> earlier = (CompletableFuture<T>) outcomes.putIfAbsent(key, mine);
        CompletableFuture<T> first = earlier == null ? mine.completeAsync(write, Runnable::run) : earlier;
        try {
            return first.join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof Unconfirmed)) {
                outcomes.remove(key, first);
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** A digest, so that no password is kept. A form that was changed before it was sent again is a new one. */
    private static UUID key(HttpServletRequest request) {
        StringBuilder all = new StringBuilder(request.getServletPath());
        new TreeMap<>(request.getParameterMap())
                .forEach((name, values) ->
                        all.append('\0').append(name).append('=').append(String.join("\0", values)));
        return UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8));
    }
}
