-- What ds asks the server. Not part of a load's script.

-- step: objects
SELECT relname::text FROM pg_class c WHERE relnamespace = to_regnamespace(quote_ident(current_schema()))
    AND NOT EXISTS (SELECT FROM pg_index WHERE indexrelid = c.oid AND NOT indisvalid)
UNION SELECT conname FROM pg_constraint WHERE connamespace = to_regnamespace(quote_ident(current_schema()))
UNION SELECT conname || '_valid' FROM pg_constraint WHERE connamespace = to_regnamespace(quote_ident(current_schema())) AND convalidated
UNION SELECT proname FROM pg_proc WHERE pronamespace = to_regnamespace(quote_ident(current_schema()));

-- step: session
-- The settings that ds relies on and this session lacks. One that the server's version does not have is left out.
SELECT name, needed FROM (VALUES
    ('statement_timeout', '0'), ('lock_timeout', '0'), ('transaction_timeout', '0'),
    ('idle_in_transaction_session_timeout', '0'), ('idle_session_timeout', '0'), ('exit_on_error', 'off'),
    ('default_transaction_isolation', 'read committed'), ('session_replication_role', 'origin'),
    ('standard_conforming_strings', 'on'), ('array_nulls', 'on'), ('transform_null_equals', 'off'),
    ('gin_fuzzy_search_limit', '0'), ('plpgsql.extra_errors', 'none'), ('client_min_messages', 'notice')
) wanted (name, needed) WHERE current_setting(name, true) <> needed;

-- step: cannot_write
-- A reason and its remedy; without one, the remedy is to find the primary.
SELECT 'The server is read-only: ' || CASE WHEN pg_is_in_recovery() THEN 'it is a standby.' ELSE 'default_transaction_read_only is on.' END, ''
WHERE current_setting('transaction_read_only') = 'on';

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
