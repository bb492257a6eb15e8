/** Loading SQL Server and Azure SQL. */
@NullMarked
package dvdstore.loader.sqlserver;

import org.jspecify.annotations.NullMarked;
