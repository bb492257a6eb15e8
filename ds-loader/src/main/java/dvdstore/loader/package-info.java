/** Builds a store in a database, checks it, and resets it. */
@NullMarked
package dvdstore.loader;

import org.jspecify.annotations.NullMarked;
