-- With checks on, InnoDB would copy each table to add its key. The keys are enforced from here on; "ds check" finds orphans.

SET foreign_key_checks = 0;

-- creates: orders1_customer_fk
ALTER TABLE orders1 ADD CONSTRAINT orders1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 (customerid);

-- creates: cust_hist1_customer_fk
ALTER TABLE cust_hist1 ADD CONSTRAINT cust_hist1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 (customerid);

-- creates: membership1_customer_fk
ALTER TABLE membership1 ADD CONSTRAINT membership1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 (customerid);

-- creates: reviews1_customer_fk
ALTER TABLE reviews1 ADD CONSTRAINT reviews1_customer_fk FOREIGN KEY (customerid) REFERENCES customers1 (customerid);

-- creates: reviews1_product_fk
ALTER TABLE reviews1 ADD CONSTRAINT reviews1_product_fk FOREIGN KEY (prod_id) REFERENCES products1 (prod_id);

-- creates: orderlines1_order_fk
ALTER TABLE orderlines1 ADD CONSTRAINT orderlines1_order_fk FOREIGN KEY (orderid) REFERENCES orders1 (orderid);

-- creates: reviews_helpfulness1_review_fk
ALTER TABLE reviews_helpfulness1 ADD CONSTRAINT reviews_helpfulness1_review_fk FOREIGN KEY (review_id) REFERENCES reviews1 (review_id);
