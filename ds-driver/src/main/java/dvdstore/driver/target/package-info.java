/** The two ways to a store: straight to its database, or through a web tier's pages. */
@NullMarked
package dvdstore.driver.target;

import org.jspecify.annotations.NullMarked;
