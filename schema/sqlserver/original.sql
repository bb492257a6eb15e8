-- What ds asks about a database that DVD Store built. Not part of a load's script.

-- step: routines
-- A row for each parameter, in order: the routine's id, name, kind and result type; the parameter's name, type and mode.
SELECT o.object_id, o.name, N'PROCEDURE', N'', p.name, TYPE_NAME(p.user_type_id), CASE WHEN p.is_output = 1 THEN N'INOUT' ELSE N'IN' END
FROM sys.objects o
LEFT JOIN sys.all_parameters p ON p.object_id = o.object_id AND p.parameter_id > 0
WHERE o.schema_id = SCHEMA_ID(N'dbo') AND o.type = 'P'
ORDER BY o.object_id, p.parameter_id;
GO

-- step: row_estimates
SELECT t.name, SUM(p.rows) FROM sys.tables t JOIN sys.partitions p ON p.object_id = t.object_id AND p.index_id IN (0, 1)
WHERE t.schema_id = SCHEMA_ID(N'dbo') GROUP BY t.name;
GO
