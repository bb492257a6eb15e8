-- The loader's own tables. docs/architecture.md explains the "creates" and "step" lines of these files.

-- creates: ds_manifest
CREATE TABLE dbo.ds_manifest (
    name    nvarchar(50) NOT NULL PRIMARY KEY,
    setting nvarchar(1000) NOT NULL
);
GO

-- creates: ds_progress
CREATE TABLE dbo.ds_progress (
    work_name nvarchar(100) NOT NULL,
    chunk     int NOT NULL,
    PRIMARY KEY (work_name, chunk)
);
GO
