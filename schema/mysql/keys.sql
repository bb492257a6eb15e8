-- Secondary indexes.
-- An index that differs between schema revisions stands here once for each: run only one of them.

-- creates: customers1_username
CREATE UNIQUE INDEX customers1_username ON customers1 (username);

-- creates: products1_category [revision-2]
-- Covers a browse by category.
CREATE INDEX products1_category ON products1 (category, special, title, actor, price);

-- creates: products1_category [revision-1]
CREATE INDEX products1_category ON products1 (category, special);

-- creates: reorder1_prod_id
CREATE INDEX reorder1_prod_id ON reorder1 (prod_id);

-- creates: orders1_customerid
CREATE INDEX orders1_customerid ON orders1 (customerid);

-- creates: cust_hist1_customerid [revision-2]
-- Covers a login's latest purchases.
CREATE INDEX cust_hist1_customerid ON cust_hist1 (customerid, orderid DESC, prod_id);

-- creates: cust_hist1_customerid [revision-1]
CREATE INDEX cust_hist1_customerid ON cust_hist1 (customerid);

-- creates: reviews1_prod_id
CREATE INDEX reviews1_prod_id ON reviews1 (prod_id, stars);

-- creates: reviews1_customerid
-- Lets a reset delete customers without reading every review. MySQL requires it for the foreign key.
CREATE INDEX reviews1_customerid ON reviews1 (customerid);

-- creates: reviews_helpfulness1_review_id [revision-2]
-- Covers the sum of a review's ratings.
CREATE INDEX reviews_helpfulness1_review_id ON reviews_helpfulness1 (review_id, helpfulness);

-- creates: reviews_helpfulness1_review_id [revision-1]
CREATE INDEX reviews_helpfulness1_review_id ON reviews_helpfulness1 (review_id);

-- creates: products1_title
CREATE FULLTEXT INDEX products1_title ON products1 (title);

-- creates: products1_actor
CREATE FULLTEXT INDEX products1_actor ON products1 (actor);
