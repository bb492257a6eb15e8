package dvdstore.study.drivers.messages.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.internal.Daemons;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ExchangeTest {
    /** Gives what one end sends on a new connection, up to a last message that marks the end. */
    private static byte[] sentBy(Exchange end) throws IOException, InterruptedException {
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        try (PipedOutputStream silent = new PipedOutputStream();
                PipedInputStream in = new PipedInputStream(silent)) {
            Thread talk = Daemons.start("talk", () -> end.talk(in, wire));
            while (!wire.toString(StandardCharsets.UTF_8).contains("Ping")) {
                end.sendIfConnected(new Message.Ping(0, 0, 0));
                Thread.sleep(1);
            }
            silent.close();
            talk.join();
        }
        return wire.toByteArray();
    }

    private static void deliver(byte[] bytes, int length, Exchange to) {
        to.talk(new ByteArrayInputStream(bytes, 0, length), OutputStream.nullOutputStream());
    }

    @Property(seed = "1", tries = 20)
    void whereverConnectionsAreCutEachMessageArrivesOnceAndInOrder(@ForAll long seed)
            throws IOException, InterruptedException {
        Random random = new Random(seed);
        List<Message> sent = new ArrayList<>();
        List<Message> arrived = new ArrayList<>();
        Exchange worker = new Exchange((message, job) -> {});
        Exchange controller = new Exchange(
                (message, job) -> Optional.of(message).filter(any -> job == 7).ifPresent(arrived::add));
        for (int connection = 0; connection < 6; connection++) {
            for (int n = random.nextInt(4); n > 0; n--) {
                sent.add(new Message.Note("Müller\n" + sent.size(), false));
                worker.send(sent.get(sent.size() - 1), 7);
            }
            byte[] there = sentBy(worker);
            deliver(there, connection == 5 ? there.length : random.nextInt(there.length), controller);
            byte[] back = sentBy(controller);
            deliver(back, connection == 5 ? back.length : random.nextInt(back.length), worker);
        }
        assertThat(arrived).isEqualTo(sent);
        assertThat(new String(sentBy(worker), StandardCharsets.UTF_8))
                .as("what is confirmed is forgotten")
                .doesNotContain("Note");
    }
}
