package dvdstore.loader.rows;

import dvdstore.store.Table;

/**
 * How one table is generated: keys run from 1 and are loaded in chunks.
 *
 * @param keysPerChunk part of the format, since an unfinished load records its chunks by number
 */
public record TableRows(Table table, long keys, int keysPerChunk, RowGenerator generator) {
    public int chunks() {
        return Math.toIntExact((keys + keysPerChunk - 1) / keysPerChunk);
    }

    /** Chunks count from 0. */
    public Slice chunk(int index) {
        return slice((long) index * keysPerChunk + 1, (index + 1L) * keysPerChunk);
    }

    public long keysIn(int chunk) {
        return Math.min(keysPerChunk, keys - (long) chunk * keysPerChunk);
    }

    public Slice slice(long firstKey, long lastKey) {
        return new Slice(generator, firstKey, Math.min(lastKey, keys));
    }
}
