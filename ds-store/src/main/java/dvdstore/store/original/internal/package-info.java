/**
 * The databases that the original, DVD Store 3.5, 3 or 2.1, built: how to tell one, what it holds, and how its routines
 * are called. Only their names, parameters and results are known here.
 */
@NullMarked
package dvdstore.store.original.internal;

import org.jspecify.annotations.NullMarked;
