-- What ds asks the server. Not part of a load's script.

-- step: objects
SELECT CAST(table_name AS BINARY) FROM information_schema.tables WHERE table_schema = DATABASE()
UNION SELECT CAST(IF(index_name = 'PRIMARY', CONCAT(table_name, '_pk'), index_name) AS BINARY)
    FROM information_schema.statistics WHERE table_schema = DATABASE()
UNION SELECT CAST(constraint_name AS BINARY) FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE()
UNION SELECT CAST(routine_name AS BINARY) FROM information_schema.routines WHERE routine_schema = DATABASE();

-- step: lock
SELECT GET_LOCK(LEFT(SHA2(CONCAT(DATABASE(), ' ', ?), 256), 40), 0);

-- step: unlock
SELECT RELEASE_LOCK(LEFT(SHA2(CONCAT(DATABASE(), ' ', ?), 256), 40));

-- step: settings
SHOW VARIABLES WHERE variable_name IN (
    'innodb_flush_log_at_trx_commit', 'sync_binlog', 'log_bin', 'innodb_doublewrite', 'innodb_flush_method',
    'innodb_buffer_pool_size', 'innodb_redo_log_capacity', 'innodb_log_file_size', 'max_connections', 'query_cache_type');

-- step: durability
SELECT CONCAT('innodb_flush_log_at_trx_commit is ', @@innodb_flush_log_at_trx_commit)
FROM DUAL WHERE @@innodb_flush_log_at_trx_commit IN (0, 2);

-- step: io_counters
-- Reads, writes, bytes read, bytes written: one row each, as name and value.
SHOW GLOBAL STATUS WHERE variable_name IN ('Innodb_data_reads', 'Innodb_data_writes', 'Innodb_data_read', 'Innodb_data_written');
