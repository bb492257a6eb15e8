-- Heaps, which several bulk copies can fill at once; keys come after the rows.
-- Customers' text has twice the length, because a character such as an emoji takes two units.

-- creates: categories1
CREATE TABLE dbo.categories1 (
    category     smallint NOT NULL,
    categoryname nvarchar(50) NOT NULL
) /*data*/;
GO

-- creates: customers1
CREATE TABLE dbo.customers1 (
    customerid           bigint IDENTITY(1, 1) NOT NULL,
    firstname            nvarchar(100) NOT NULL,
    lastname             nvarchar(100) NOT NULL,
    address1             nvarchar(100) NOT NULL,
    address2             nvarchar(100) NOT NULL,
    city                 nvarchar(100) NOT NULL,
    state                nvarchar(100) NOT NULL,
    zip                  nvarchar(100) NOT NULL,
    country              nvarchar(100) NOT NULL,
    region               smallint NOT NULL,
    email                nvarchar(100) NOT NULL,
    phone                nvarchar(100) NOT NULL,
    creditcardtype       smallint NOT NULL,
    creditcard           nvarchar(100) NOT NULL,
    creditcardexpiration nvarchar(100) NOT NULL,
    username             nvarchar(100) COLLATE Latin1_General_BIN2 NOT NULL,
    password             nvarchar(100) COLLATE Latin1_General_BIN2 NOT NULL,
    age                  smallint NOT NULL,
    income               int NOT NULL,
    gender               nvarchar(100) NOT NULL
) /*data*/;
GO

-- creates: products1
CREATE TABLE dbo.products1 (
    prod_id         int NOT NULL,
    category        smallint NOT NULL,
    title           nvarchar(50) NOT NULL,
    actor           nvarchar(50) NOT NULL,
    price           decimal(12, 2) NOT NULL,
    special         smallint NOT NULL,
    common_prod_id  int NOT NULL,
    membership_item smallint NOT NULL
) /*data*/;
GO

-- creates: inventory1
CREATE TABLE dbo.inventory1 (
    prod_id       int NOT NULL,
    quan_in_stock int NOT NULL,
    sales         bigint NOT NULL
) /*data*/;
GO

-- creates: reorder1
CREATE TABLE dbo.reorder1 (
    prod_id        int NOT NULL,
    date_low       date NOT NULL,
    quan_low       int NOT NULL,
    date_reordered date NOT NULL,
    quan_reordered int NOT NULL,
    date_expected  date NOT NULL
) /*data*/;
GO

-- creates: orders1
CREATE TABLE dbo.orders1 (
    orderid     bigint IDENTITY(1, 1) NOT NULL,
    orderdate   date NOT NULL,
    customerid  bigint NOT NULL,
    netamount   decimal(12, 2) NOT NULL,
    tax         decimal(12, 2) NOT NULL,
    totalamount decimal(12, 2) NOT NULL
) /*data*/;
GO

-- creates: orderlines1
CREATE TABLE dbo.orderlines1 (
    orderlineid smallint NOT NULL,
    orderid     bigint NOT NULL,
    prod_id     int NOT NULL,
    quantity    smallint NOT NULL,
    orderdate   date NOT NULL
) /*data*/;
GO

-- creates: cust_hist1
CREATE TABLE dbo.cust_hist1 (
    customerid bigint NOT NULL,
    orderid    bigint NOT NULL,
    prod_id    int NOT NULL
) /*data*/;
GO

-- creates: membership1
CREATE TABLE dbo.membership1 (
    customerid     bigint NOT NULL,
    membershiptype smallint NOT NULL,
    expiredate     date NOT NULL
) /*data*/;
GO

-- creates: reviews1
CREATE TABLE dbo.reviews1 (
    review_id      bigint IDENTITY(1, 1) NOT NULL,
    prod_id        int NOT NULL,
    review_date    date NOT NULL,
    stars          smallint NOT NULL,
    customerid     bigint NOT NULL,
    review_summary nvarchar(400) NOT NULL,
    review_text    nvarchar(max) NOT NULL
) /*data*/;
GO

-- creates: reviews_helpfulness1
CREATE TABLE dbo.reviews_helpfulness1 (
    review_helpfulness_id bigint IDENTITY(1, 1) NOT NULL,
    review_id             bigint NOT NULL,
    customerid            bigint NOT NULL,
    helpfulness           smallint NOT NULL
) /*data*/;
GO

-- creates: product_words1 [no-full-text]
-- Field 1 is the title, 2 the actor.
CREATE TABLE dbo.product_words1 (
    field   smallint NOT NULL,
    word    nvarchar(50) NOT NULL,
    prod_id int NOT NULL
) /*index*/;
GO
