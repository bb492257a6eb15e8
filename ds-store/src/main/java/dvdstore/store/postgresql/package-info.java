/** Reaching PostgreSQL. */
@NullMarked
package dvdstore.store.postgresql;

import org.jspecify.annotations.NullMarked;
