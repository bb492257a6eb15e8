/** What the compiled templates use. It is not promised to other programs. */
@NullMarked
package dvdstore.web.internal;

import org.jspecify.annotations.NullMarked;
