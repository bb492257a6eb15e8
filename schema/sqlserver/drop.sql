-- Removes one store, and nothing else.

-- step: drop_routines1
DROP PROCEDURE IF EXISTS dbo.login1;
DROP PROCEDURE IF EXISTS dbo.new_customer1;
DROP PROCEDURE IF EXISTS dbo.new_member1;
DROP PROCEDURE IF EXISTS dbo.browse1;
DROP PROCEDURE IF EXISTS dbo.search_reviews1;
DROP PROCEDURE IF EXISTS dbo.product_reviews1;
DROP PROCEDURE IF EXISTS dbo.new_review1;
DROP PROCEDURE IF EXISTS dbo.rate_review1;
DROP PROCEDURE IF EXISTS dbo.purchase1;
DROP FUNCTION IF EXISTS dbo.title_matches1;
DROP FUNCTION IF EXISTS dbo.actor_matches1;
GO

-- step: drop_tables1
DROP TABLE IF EXISTS dbo.product_words1;
DROP TABLE IF EXISTS dbo.reviews_helpfulness1;
DROP TABLE IF EXISTS dbo.reviews1;
DROP TABLE IF EXISTS dbo.membership1;
DROP TABLE IF EXISTS dbo.cust_hist1;
DROP TABLE IF EXISTS dbo.orderlines1;
DROP TABLE IF EXISTS dbo.orders1;
DROP TABLE IF EXISTS dbo.reorder1;
DROP TABLE IF EXISTS dbo.inventory1;
DROP TABLE IF EXISTS dbo.products1;
DROP TABLE IF EXISTS dbo.customers1;
DROP TABLE IF EXISTS dbo.categories1;
GO

-- step: drop_catalog1
IF EXISTS (SELECT 1 FROM sys.fulltext_catalogs WHERE name = N'products1_catalog')
    EXEC (N'DROP FULLTEXT CATALOG products1_catalog');
GO
