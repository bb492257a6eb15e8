-- Id counters and statistics. A load ends with these steps, and so does a reset.

-- step: categories1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.categories1')) EXEC (N'UPDATE STATISTICS dbo.categories1');
GO

-- step: customers1_counter
DECLARE @reseed nvarchar(200) = (
    SELECT N'DBCC CHECKIDENT (''dbo.customers1'', RESEED, ' + CAST(MAX(customerid) AS nvarchar(20)) + N') WITH NO_INFOMSGS' FROM dbo.customers1);
EXEC (@reseed);
GO

-- step: customers1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.customers1')) EXEC (N'UPDATE STATISTICS dbo.customers1');
GO

-- step: products1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.products1')) EXEC (N'UPDATE STATISTICS dbo.products1');
GO

-- step: inventory1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.inventory1')) EXEC (N'UPDATE STATISTICS dbo.inventory1');
GO

-- step: reorder1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.reorder1')) EXEC (N'UPDATE STATISTICS dbo.reorder1');
GO

-- step: orders1_counter
DECLARE @reseed nvarchar(200) = (
    SELECT N'DBCC CHECKIDENT (''dbo.orders1'', RESEED, ' + CAST(MAX(orderid) AS nvarchar(20)) + N') WITH NO_INFOMSGS' FROM dbo.orders1);
EXEC (@reseed);
GO

-- step: orders1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.orders1')) EXEC (N'UPDATE STATISTICS dbo.orders1');
GO

-- step: orderlines1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.orderlines1')) EXEC (N'UPDATE STATISTICS dbo.orderlines1');
GO

-- step: cust_hist1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.cust_hist1')) EXEC (N'UPDATE STATISTICS dbo.cust_hist1');
GO

-- step: membership1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.membership1')) EXEC (N'UPDATE STATISTICS dbo.membership1');
GO

-- step: reviews1_counter
DECLARE @reseed nvarchar(200) = (
    SELECT N'DBCC CHECKIDENT (''dbo.reviews1'', RESEED, ' + CAST(MAX(review_id) AS nvarchar(20)) + N') WITH NO_INFOMSGS' FROM dbo.reviews1);
EXEC (@reseed);
GO

-- step: reviews1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.reviews1')) EXEC (N'UPDATE STATISTICS dbo.reviews1');
GO

-- step: reviews_helpfulness1_counter
DECLARE @reseed nvarchar(200) = (
    SELECT N'DBCC CHECKIDENT (''dbo.reviews_helpfulness1'', RESEED, ' + CAST(MAX(review_helpfulness_id) AS nvarchar(20)) + N') WITH NO_INFOMSGS' FROM dbo.reviews_helpfulness1);
EXEC (@reseed);
GO

-- step: reviews_helpfulness1_statistics
IF EXISTS (SELECT 1 FROM sys.stats WHERE object_id = OBJECT_ID(N'dbo.reviews_helpfulness1')) EXEC (N'UPDATE STATISTICS dbo.reviews_helpfulness1');
GO
