/** What users do and when, and the record of it: the same over HTTP and JDBC. Times are nanoseconds since the measurement started. */
@NullMarked
package dvdstore.driver.order;

import org.jspecify.annotations.NullMarked;
