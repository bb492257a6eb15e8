/** Reaching MySQL and MariaDB. */
@NullMarked
package dvdstore.store.mysql;

import org.jspecify.annotations.NullMarked;
