package dvdstore.study.drivers.messages.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdstore.store.internal.Daemons;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.ObjIntConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * One end of a conversation that outlives its connections. A message is kept until the other end has confirmed it, and is
 * sent again on the next connection, so each arrives once and in order. Sending never blocks. Thread-safe.
 */
public final class Exchange {
    /** A line of ASCII for each message gets through any shell. The ids of a night's orders are one long string. */
    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .build();

    /**
     * @param number from 1; or 0 if it is not sent again
     * @param confirms the number of the last that has arrived from the other end
     * @param job which check or run it belongs to
     */
    record Envelope(long number, long confirms, int job, Message message) {}

    private final ObjIntConsumer<Message> receiver;
    private final NavigableMap<Long, String> unconfirmed = new TreeMap<>();
    private @Nullable BlockingQueue<String> outgoing;
    private boolean hasTalked;
    private long sent;
    private long received;
    private volatile long lastHeard = System.nanoTime();

    /** @param receiver gets each message with its job, one at a time, and must not block */
    public Exchange(ObjIntConsumer<Message> receiver) {
        this.receiver = receiver;
    }

    public synchronized void send(Message message, int job) {
        String line = JSON.writeValueAsString(new Envelope(++sent, received, job, message));
        unconfirmed.put(sent, line);
        if (outgoing != null) {
            outgoing.add(line);
        }
    }

    /** For what is of no use later. */
    public synchronized void sendIfConnected(Message message) {
        if (outgoing != null) {
            outgoing.add(JSON.writeValueAsString(new Envelope(0, received, 0, message)));
        }
    }

    public Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastHeard);
    }

    /** Returns when the connection has ended or broken. It takes the place of an earlier one, which may still seem open. */
    public void talk(InputStream in, OutputStream out) {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        synchronized (this) {
            lines.addAll(unconfirmed.values());
            outgoing = lines;
            // A frozen process still takes connections, so only the first counts as a sign of life.
            lastHeard = hasTalked ? lastHeard : System.nanoTime();
            hasTalked = true;
        }
        Thread writer = Daemons.start("exchange", () -> write(lines, out));
        try {
            BufferedReader reader = new BufferedReader(new InputStreamReader(heard(in), UTF_8));
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                receive(JSON.readValue(line, Envelope.class));
            }
        } catch (IOException | JacksonException cutOff) {
            // What was cut off is not confirmed, and so comes again.
        } finally {
            writer.interrupt();
            synchronized (this) {
                outgoing = lines.equals(outgoing) ? null : outgoing;
            }
        }
    }

    private synchronized void receive(Envelope envelope) {
        unconfirmed.headMap(envelope.confirms, true).clear();
        if (envelope.number == 0 || envelope.number == received + 1) {
            received = Math.max(received, envelope.number);
            receiver.accept(envelope.message, envelope.job);
        }
    }

    /** A long message on a slow line is no silence. */
    private InputStream heard(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            protected void afterRead(int bytes) {
                lastHeard = bytes > 0 ? System.nanoTime() : lastHeard;
            }
        };
    }

    private static void write(BlockingQueue<String> lines, OutputStream out) {
        try {
            while (true) {
                out.write((lines.take() + "\n").getBytes(UTF_8));
                out.flush();
            }
        } catch (IOException | InterruptedException ended) {
            // The reader meets the same end.
        }
    }
}
