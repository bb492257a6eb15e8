package dvdstore.store;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The words that a store's titles and actors are made of, by position, sorted. */
public record SearchWords(
        List<String> titleFirst, List<String> titleSecond, List<String> firstNames, List<String> lastNames) {

    public static SearchWords of(Collection<Product> products) {
        return new SearchWords(
                wordsAt(0, products, Product::title), wordsAt(1, products, Product::title),
                wordsAt(0, products, Product::actor), wordsAt(1, products, Product::actor));
    }

    public boolean isUsable() {
        return Stream.of(titleFirst, titleSecond, firstNames, lastNames).noneMatch(List::isEmpty);
    }

    private static List<String> wordsAt(int position, Collection<Product> products, Function<Product, String> field) {
        return products.stream()
                .map(product -> field.apply(product).strip().split("\\s+", -1))
                .filter(words -> words.length == 2)
                .map(words -> words[position])
                .distinct()
                .sorted()
                .toList();
    }
}
