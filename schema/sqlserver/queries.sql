-- What ds asks the server. Not part of a load's script.

-- step: objects
-- An index goes by its table and first column, whatever it has been renamed to. A full-text index has no name of its own.
SELECT name FROM sys.objects WHERE schema_id = SCHEMA_ID(N'dbo') AND type IN ('U', 'P', 'IF', 'FN')
UNION SELECT name FROM sys.foreign_keys WHERE schema_id = SCHEMA_ID(N'dbo') AND is_disabled = 0
UNION SELECT t.name + CASE WHEN i.is_primary_key = 1 THEN N'_pk' ELSE N'_' + c.name END
    FROM sys.tables t
    JOIN sys.indexes i ON i.object_id = t.object_id
    JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal = 1
    JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
    WHERE t.schema_id = SCHEMA_ID(N'dbo') AND i.is_disabled = 0
UNION SELECT OBJECT_NAME(object_id) + N'_full_text' FROM sys.fulltext_indexes;
GO

-- step: session
-- What ds relies on, whatever the server's "user options" and the login's language are.
SET IMPLICIT_TRANSACTIONS OFF;
SET NOCOUNT OFF;
SET ANSI_NULLS ON;
SET ANSI_PADDING ON;
SET ANSI_WARNINGS ON;
SET ARITHABORT ON;
SET CONCAT_NULL_YIELDS_NULL ON;
SET QUOTED_IDENTIFIER ON;
SET NUMERIC_ROUNDABORT OFF;
SET LOCK_TIMEOUT -1;
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
GO

-- step: cannot_write
-- A reason and its remedy; without one, the remedy is to find the primary.
SELECT N'The database is read-only: it is a secondary replica, or is set to READ_ONLY.', N''
WHERE CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(20)) = N'READ_ONLY';
GO

-- step: lock
DECLARE @status int;
EXEC @status = sp_getapplock @Resource = ?, @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = 0;
SELECT CASE WHEN @status >= 0 THEN 1 ELSE 0 END;
GO

-- step: unlock
DECLARE @status int;
EXEC @status = sp_releaseapplock @Resource = ?, @LockOwner = 'Session';
SELECT @status;
GO

-- step: edition
SELECT CAST(SERVERPROPERTY('EngineEdition') AS int);
GO

-- step: recovery_model
SELECT recovery_model_desc FROM sys.databases WHERE name = DB_NAME();
GO

-- step: data_files
-- Those of the default filegroup. Sizes are in pages.
SELECT f.file_id, f.name, f.physical_name, f.size, f.max_size, f.growth FROM sys.database_files f
JOIN sys.filegroups g ON g.data_space_id = f.data_space_id WHERE f.type = 0 AND g.is_default = 1;
GO

-- step: log_files
SELECT file_id, name, physical_name, size, max_size, growth FROM sys.database_files WHERE type = 1;
GO

-- step: volumes
-- Needs a view-state permission.
SELECT f.file_id, COALESCE(v.volume_mount_point, N''), v.total_bytes, v.available_bytes
FROM sys.database_files f CROSS APPLY sys.dm_os_volume_stats(DB_ID(), f.file_id) v WHERE f.type IN (0, 1);
GO

-- step: size_limit
-- Of a database on Azure SQL.
SELECT CAST(DATABASEPROPERTYEX(DB_NAME(), 'MaxSizeInBytes') AS bigint);
GO

-- step: settings
SELECT N'edition', CAST(SERVERPROPERTY('Edition') AS nvarchar(200))
UNION ALL SELECT N'recovery model', CAST(recovery_model_desc AS nvarchar(200)) COLLATE DATABASE_DEFAULT FROM sys.databases WHERE name = DB_NAME()
UNION ALL SELECT N'delayed durability', CAST(delayed_durability_desc AS nvarchar(200)) COLLATE DATABASE_DEFAULT FROM sys.databases WHERE name = DB_NAME()
UNION ALL SELECT N'read committed snapshot', CAST(is_read_committed_snapshot_on AS nvarchar(200)) FROM sys.databases WHERE name = DB_NAME()
UNION ALL SELECT CAST(name AS nvarchar(200)) COLLATE DATABASE_DEFAULT, CAST(value_in_use AS nvarchar(200)) FROM sys.configurations
    WHERE name IN (N'max server memory (MB)', N'min server memory (MB)', N'max degree of parallelism');
GO

-- step: durability
SELECT N'DELAYED_DURABILITY is FORCED' FROM sys.databases WHERE name = DB_NAME() AND delayed_durability = 2;
GO

-- step: io_counters
-- Reads, writes, bytes read, bytes written, of this database's files. Needs a view-state permission.
SELECT SUM(num_of_reads), SUM(num_of_writes), SUM(num_of_bytes_read), SUM(num_of_bytes_written)
FROM sys.dm_io_virtual_file_stats(DB_ID(), NULL);
GO

-- step: cpu_counter
-- Milliseconds of CPU used by the whole server. Needs a view-state permission.
SELECT SUM(total_cpu_usage_ms) FROM sys.dm_resource_governor_resource_pools;
GO
