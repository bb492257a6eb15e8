package dvdstore.web;

import static java.util.Objects.requireNonNull;

import dvdstore.store.Database;
import dvdstore.store.Problem;
import java.time.Duration;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** A running web tier. Closing it lets the requests under way finish. */
public final class WebTier implements AutoCloseable {
    /**
     * @param port 0 for any free one
     * @param poolWait how long a page waits for a connection before it answers 503
     * @param timeout how long a call waits for the database
     */
    public record Options(String bind, int port, int poolSize, Duration poolWait, Duration timeout) {
        public Options {
            if (poolSize < 1 || poolSize > 10_000) {
                throw Problem.usage(
                        "--pool-size must be from 1 to 10,000, not " + poolSize + ".",
                        "A few connections for each core of the database server are enough.");
            }
            if (poolWait.toMillis() < 250 || timeout.toMillis() < 250) {
                throw Problem.usage("--pool-wait and --timeout must be at least 250ms.", "Give a longer time.");
            }
        }
    }

    private final ConfigurableApplicationContext context;
    private final Backend backend;

    private WebTier(ConfigurableApplicationContext context, Backend backend) {
        this.context = context;
        this.backend = backend;
    }

    public static WebTier start(Database database, Options options) {
        Ports.requireFree(options.bind, options.port);
        Backend backend = new Backend(database, options);
        try {
            SpringApplication application = new SpringApplication(WebConfiguration.class);
            application.setRegisterShutdownHook(false);
            application.addInitializers((GenericApplicationContext context) ->
                    context.getBeanFactory().registerSingleton("backend", backend));
            // As arguments, these win over whatever the environment holds.
            return new WebTier(
                    application.run(
                            "--spring.config.location=classpath:/dvdstore/web/tier.properties",
                            "--server.address=" + options.bind,
                            "--server.port=" + options.port,
                            // Idle threads cost CPU. Those beyond the pool are there to answer 503 and the health
                            // check.
                            "--server.tomcat.threads.max=" + (2 * options.poolSize + 8)),
                    backend);
        } catch (RuntimeException e) {
            backend.close();
            throw e;
        }
    }

    public int port() {
        return requireNonNull(((WebServerApplicationContext) context).getWebServer())
                .getPort();
    }

    @Override
    public void close() {
        context.close();
        backend.close();
    }
}
