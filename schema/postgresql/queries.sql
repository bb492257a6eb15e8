-- What ds asks the server. Not part of a load's script.

-- step: objects
SELECT relname::text FROM pg_class c WHERE relnamespace = to_regnamespace(quote_ident(current_schema()))
    AND NOT EXISTS (SELECT FROM pg_index WHERE indexrelid = c.oid AND NOT indisvalid)
UNION SELECT conname FROM pg_constraint WHERE connamespace = to_regnamespace(quote_ident(current_schema()))
UNION SELECT conname || '_valid' FROM pg_constraint WHERE connamespace = to_regnamespace(quote_ident(current_schema())) AND convalidated
UNION SELECT proname FROM pg_proc WHERE pronamespace = to_regnamespace(quote_ident(current_schema()));

-- step: lock
SELECT pg_try_advisory_lock(hashtext(current_schema()), hashtext(?))::integer;

-- step: unlock
SELECT pg_advisory_unlock(hashtext(current_schema()), hashtext(?))::integer;

-- step: settings
SELECT name, current_setting(name) FROM pg_settings
WHERE name IN ('fsync', 'synchronous_commit', 'full_page_writes', 'wal_sync_method', 'wal_level', 'data_checksums',
               'synchronous_standby_names', 'shared_buffers', 'work_mem', 'max_wal_size', 'checkpoint_timeout', 'max_connections');

-- step: durability
SELECT name || ' is off' FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off';

-- step: io_counters
-- Reads, writes, bytes read, bytes written, of data files. Needs PostgreSQL 16.
SELECT sum(reads), sum(writes),
       sum(coalesce((to_jsonb(io) ->> 'read_bytes')::numeric, reads * (to_jsonb(io) ->> 'op_bytes')::numeric)),
       sum(coalesce((to_jsonb(io) ->> 'write_bytes')::numeric, writes * (to_jsonb(io) ->> 'op_bytes')::numeric))
FROM pg_stat_io io WHERE object = 'relation';
