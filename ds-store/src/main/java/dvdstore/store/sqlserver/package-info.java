/** Reaching SQL Server and Azure SQL. */
@NullMarked
package dvdstore.store.sqlserver;

import org.jspecify.annotations.NullMarked;
