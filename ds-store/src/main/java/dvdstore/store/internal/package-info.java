/** What other modules need of this one, outside the promise that public classes keep working. */
@NullMarked
package dvdstore.store.internal;

import org.jspecify.annotations.NullMarked;
