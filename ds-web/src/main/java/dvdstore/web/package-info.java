/** The web tier: one set of pages for people and drivers, over a {@link dvdstore.store.Store}. */
@NullMarked
package dvdstore.web;

import org.jspecify.annotations.NullMarked;
