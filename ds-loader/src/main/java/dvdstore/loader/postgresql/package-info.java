/** Loading PostgreSQL. */
@NullMarked
package dvdstore.loader.postgresql;

import org.jspecify.annotations.NullMarked;
