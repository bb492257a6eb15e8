package dvdstore.bench;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring MVC controller with one query and nothing else: no metrics, no template, few threads, endless keep-alive. */
@RestController
@EnableAutoConfiguration(
        excludeName = "org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration")
public class BarePage {
    private static final HikariDataSource POOL = new HikariDataSource();

    public static void main(String[] arguments) {
        POOL.setJdbcUrl(arguments[0]);
        var context = (WebServerApplicationContext) SpringApplication.run(
                BarePage.class,
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--server.tomcat.threads.max=16",
                "--server.tomcat.max-keep-alive-requests=-1");
        System.out.println("The page is open at http://127.0.0.1:"
                + requireNonNull(context.getWebServer()).getPort() + "/page");
    }

    @GetMapping("/page")
    public String page() throws SQLException {
        try (Connection connection = POOL.getConnection();
                PreparedStatement query =
                        connection.prepareStatement("SELECT title FROM products1 WHERE prod_id = ?")) {
            query.setInt(1, ThreadLocalRandom.current().nextInt(1, 1_001));
            try (ResultSet row = query.executeQuery()) {
                return row.next() ? "<p>" + row.getString(1) + "</p>" : "";
            }
        }
    }
}
