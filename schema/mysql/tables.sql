-- InnoDB keeps rows in their primary key, so that is here; the other keys come after the rows.

-- creates: categories1
CREATE TABLE categories1 (
    category     smallint NOT NULL,
    categoryname varchar(50) NOT NULL,
    PRIMARY KEY (category)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: customers1
CREATE TABLE customers1 (
    customerid           bigint NOT NULL AUTO_INCREMENT,
    firstname            varchar(50) NOT NULL,
    lastname             varchar(50) NOT NULL,
    address1             varchar(50) NOT NULL,
    address2             varchar(50) NOT NULL,
    city                 varchar(50) NOT NULL,
    state                varchar(50) NOT NULL,
    zip                  varchar(50) NOT NULL,
    country              varchar(50) NOT NULL,
    region               smallint NOT NULL,
    email                varchar(50) NOT NULL,
    phone                varchar(50) NOT NULL,
    creditcardtype       smallint NOT NULL,
    creditcard           varchar(50) NOT NULL,
    creditcardexpiration varchar(50) NOT NULL,
    username             varchar(50) COLLATE utf8mb4_bin NOT NULL,
    password             varchar(50) COLLATE utf8mb4_bin NOT NULL,
    age                  smallint NOT NULL,
    income               int NOT NULL,
    gender               varchar(50) NOT NULL,
    PRIMARY KEY (customerid)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: products1
CREATE TABLE products1 (
    prod_id         int NOT NULL,
    category        smallint NOT NULL,
    title           varchar(50) NOT NULL,
    actor           varchar(50) NOT NULL,
    price           decimal(12, 2) NOT NULL,
    special         smallint NOT NULL,
    common_prod_id  int NOT NULL,
    membership_item smallint NOT NULL,
    PRIMARY KEY (prod_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: inventory1
CREATE TABLE inventory1 (
    prod_id       int NOT NULL,
    quan_in_stock int NOT NULL,
    sales         bigint NOT NULL,
    PRIMARY KEY (prod_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: reorder1
CREATE TABLE reorder1 (
    prod_id        int NOT NULL,
    date_low       date NOT NULL,
    quan_low       int NOT NULL,
    date_reordered date NOT NULL,
    quan_reordered int NOT NULL,
    date_expected  date NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: orders1
CREATE TABLE orders1 (
    orderid     bigint NOT NULL AUTO_INCREMENT,
    orderdate   date NOT NULL,
    customerid  bigint NOT NULL,
    netamount   decimal(12, 2) NOT NULL,
    tax         decimal(12, 2) NOT NULL,
    totalamount decimal(12, 2) NOT NULL,
    PRIMARY KEY (orderid)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: orderlines1
CREATE TABLE orderlines1 (
    orderlineid smallint NOT NULL,
    orderid     bigint NOT NULL,
    prod_id     int NOT NULL,
    quantity    smallint NOT NULL,
    orderdate   date NOT NULL,
    PRIMARY KEY (orderid, orderlineid)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: cust_hist1
CREATE TABLE cust_hist1 (
    customerid bigint NOT NULL,
    orderid    bigint NOT NULL,
    prod_id    int NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: membership1
CREATE TABLE membership1 (
    customerid     bigint NOT NULL,
    membershiptype smallint NOT NULL,
    expiredate     date NOT NULL,
    PRIMARY KEY (customerid)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: reviews1
CREATE TABLE reviews1 (
    review_id      bigint NOT NULL AUTO_INCREMENT,
    prod_id        int NOT NULL,
    review_date    date NOT NULL,
    stars          smallint NOT NULL,
    customerid     bigint NOT NULL,
    review_summary varchar(200) NOT NULL,
    review_text    varchar(4000) NOT NULL,
    PRIMARY KEY (review_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;

-- creates: reviews_helpfulness1
CREATE TABLE reviews_helpfulness1 (
    review_helpfulness_id bigint NOT NULL AUTO_INCREMENT,
    review_id             bigint NOT NULL,
    customerid            bigint NOT NULL,
    helpfulness           smallint NOT NULL,
    PRIMARY KEY (review_helpfulness_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci /*data*/;
