/** What the store is: its sizes, tables and nine calls, and how a database that holds one is reached. */
@NullMarked
package dvdstore.store;

import org.jspecify.annotations.NullMarked;
