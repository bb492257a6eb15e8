-- Secondary indexes.

-- creates: customers1_username
CREATE UNIQUE INDEX customers1_username ON customers1 (username);

-- creates: products1_special
CREATE INDEX products1_special ON products1 (category, special);

-- creates: reorder1_product
CREATE INDEX reorder1_product ON reorder1 (prod_id);

-- creates: orders1_customer
CREATE INDEX orders1_customer ON orders1 (customerid);

-- creates: cust_hist1_customer
CREATE INDEX cust_hist1_customer ON cust_hist1 (customerid);

-- creates: reviews1_product
CREATE INDEX reviews1_product ON reviews1 (prod_id, stars);

-- creates: reviews1_customer
-- Lets a reset delete customers without reading every review. MySQL requires it for the foreign key.
CREATE INDEX reviews1_customer ON reviews1 (customerid);

-- creates: reviews_helpfulness1_review
CREATE INDEX reviews_helpfulness1_review ON reviews_helpfulness1 (review_id);

-- creates: products1_title
CREATE FULLTEXT INDEX products1_title ON products1 (title);

-- creates: products1_actor
CREATE FULLTEXT INDEX products1_actor ON products1 (actor);
