-- What ds asks about a database that DVD Store built. Not part of a load's script.

-- step: routines
-- A row for each parameter, in order: the routine's id, name, kind and result type; the parameter's name, type and mode.
SELECT r.specific_name, r.routine_name, r.routine_type, r.data_type, p.parameter_name, p.data_type, p.parameter_mode
FROM information_schema.routines r
LEFT JOIN information_schema.parameters p
    ON p.specific_schema = r.specific_schema AND p.specific_name = r.specific_name AND p.parameter_mode <> 'OUT'
WHERE r.specific_schema = current_schema()
ORDER BY r.specific_name, p.ordinal_position;

-- step: row_estimates
SELECT relname::text, reltuples::bigint FROM pg_class
WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r';

-- step: settings
-- Those that matter only to DVD Store's routines. Its searches stem their words unless this one is simple.
SELECT name, setting FROM pg_settings WHERE name = 'default_text_search_config';
