package dvdstore.web;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/** Which address leads to which page. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class WebConfiguration {
    /** Behind Actuator's endpoints, ahead of everything else. */
    private static final int ORDER = -50;

    private static final Map<String, Page> PROTOCOL = Map.of(
            "dslogin", AccountPages::login,
            "dsnewcustomer", AccountPages::newCustomer,
            "dsnewmember", AccountPages::newMember,
            "dsbrowse", ShopPages::browse,
            "dspurchase", ShopPages::purchase,
            "dsbrowsereviews", ReviewPages::search,
            "dsgetreviews", ReviewPages::ofProduct,
            "dsnewreview", ReviewPages::newReview,
            "dsnewhelpfulness", ReviewPages::rate);

    private static final Map<String, Page> OTHERS = Map.of(
            "", AccountPages::signIn,
            "index.html", AccountPages::signIn,
            "register.html", AccountPages::register,
            "join.html", AccountPages::join,
            "shop.html", ShopPages::start,
            "store.json", SitePages::storeJson,
            "style.css", SitePages::style);

    @Bean
    SimpleUrlHandlerMapping pages(Backend backend, MeterRegistry registry) {
        Calls calls = new Calls(backend, registry);
        Map<String, HttpRequestHandler> routes = new HashMap<>();
        // Every path is spelled out, because a literal one is found by a single look-up.
        for (String folder : List.of("/ds3/", "/ds2/")) {
            PROTOCOL.forEach((name, page) -> Stream.of(".php", ".aspx", ".jsp")
                    .forEach(type -> routes.put(folder + name + type, new PageHandler(page, calls))));
            OTHERS.forEach((name, page) -> routes.put(folder + name, new PageHandler(page, calls)));
        }
        Stream.of("/", "/ds3", "/ds2")
                .forEach(path -> routes.put(path, (request, response) -> response.sendRedirect("/ds3/")));
        SimpleUrlHandlerMapping mapping = new SimpleUrlHandlerMapping(routes, ORDER);
        mapping.setDefaultHandler(new PageHandler(SitePages::notFound, calls));
        return mapping;
    }

    @Bean
    HealthIndicator databaseHealthIndicator(Backend backend) {
        return () -> (backend.watch().isHealthy() ? Health.up() : Health.down()).build();
    }
}
