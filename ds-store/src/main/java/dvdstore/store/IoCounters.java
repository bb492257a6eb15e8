package dvdstore.store;

/** Disk operations and bytes since some earlier time. */
public record IoCounters(long reads, long writes, long bytesRead, long bytesWritten) {}
