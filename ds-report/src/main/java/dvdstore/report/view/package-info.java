/** Results as people see them: one model of headline, tables and charts, shown as HTML or as text. */
@NullMarked
package dvdstore.report.view;

import org.jspecify.annotations.NullMarked;
