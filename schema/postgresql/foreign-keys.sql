-- Added in two steps: a validation takes only a weak lock on the parent, so several run side by side.

-- creates: orders1_customer_fk
ALTER TABLE orders1 ADD CONSTRAINT orders1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 NOT VALID;

-- creates: orders1_customer_fk_valid
ALTER TABLE orders1 VALIDATE CONSTRAINT orders1_customer_fk;

-- creates: cust_hist1_customer_fk
ALTER TABLE cust_hist1 ADD CONSTRAINT cust_hist1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 NOT VALID;

-- creates: cust_hist1_customer_fk_valid
ALTER TABLE cust_hist1 VALIDATE CONSTRAINT cust_hist1_customer_fk;

-- creates: membership1_customer_fk
ALTER TABLE membership1 ADD CONSTRAINT membership1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 NOT VALID;

-- creates: membership1_customer_fk_valid
ALTER TABLE membership1 VALIDATE CONSTRAINT membership1_customer_fk;

-- creates: reviews1_customer_fk
ALTER TABLE reviews1 ADD CONSTRAINT reviews1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 NOT VALID;

-- creates: reviews1_customer_fk_valid
ALTER TABLE reviews1 VALIDATE CONSTRAINT reviews1_customer_fk;

-- creates: reviews1_product_fk
ALTER TABLE reviews1 ADD CONSTRAINT reviews1_product_fk FOREIGN KEY (prod_id) REFERENCES products1 NOT VALID;

-- creates: reviews1_product_fk_valid
ALTER TABLE reviews1 VALIDATE CONSTRAINT reviews1_product_fk;

-- creates: orderlines1_order_fk
ALTER TABLE orderlines1 ADD CONSTRAINT orderlines1_order_fk FOREIGN KEY (orderid) REFERENCES orders1 NOT VALID;

-- creates: orderlines1_order_fk_valid
ALTER TABLE orderlines1 VALIDATE CONSTRAINT orderlines1_order_fk;

-- creates: reviews_helpfulness1_review_fk
ALTER TABLE reviews_helpfulness1 ADD CONSTRAINT reviews_helpfulness1_review_fk FOREIGN KEY (review_id) REFERENCES reviews1 NOT VALID;

-- creates: reviews_helpfulness1_review_fk_valid
ALTER TABLE reviews_helpfulness1 VALIDATE CONSTRAINT reviews_helpfulness1_review_fk;
