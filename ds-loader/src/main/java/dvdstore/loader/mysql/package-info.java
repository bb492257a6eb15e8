/** Loading MySQL and MariaDB. */
@NullMarked
package dvdstore.loader.mysql;

import org.jspecify.annotations.NullMarked;
