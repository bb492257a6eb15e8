/** The loaded rows. Each is a pure function of the seed, the table and the key, and is part of the database format. */
@NullMarked
package dvdstore.loader.rows;

import org.jspecify.annotations.NullMarked;
