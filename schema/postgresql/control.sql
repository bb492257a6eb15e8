-- The loader's own tables. docs/architecture.md explains the "creates" and "step" lines of these files.

-- creates: ds_manifest
CREATE TABLE ds_manifest (
    name    varchar(50) PRIMARY KEY,
    setting varchar(1000) NOT NULL
);

-- creates: ds_progress
CREATE TABLE ds_progress (
    work_name varchar(100) NOT NULL,
    chunk     integer NOT NULL,
    PRIMARY KEY (work_name, chunk)
);
