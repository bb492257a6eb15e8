-- Checked as they are added, so that the optimizer trusts them.

-- creates: orders1_customer_fk
ALTER TABLE dbo.orders1 ADD CONSTRAINT orders1_customer_fk FOREIGN KEY (customerid) REFERENCES dbo.customers1 (customerid);
GO

-- creates: cust_hist1_customer_fk
ALTER TABLE dbo.cust_hist1 ADD CONSTRAINT cust_hist1_customer_fk FOREIGN KEY (customerid) REFERENCES dbo.customers1 (customerid);
GO

-- creates: membership1_customer_fk
ALTER TABLE dbo.membership1 ADD CONSTRAINT membership1_customer_fk FOREIGN KEY (customerid) REFERENCES dbo.customers1 (customerid);
GO

-- creates: reviews1_customer_fk
ALTER TABLE dbo.reviews1 ADD CONSTRAINT reviews1_customer_fk FOREIGN KEY (customerid) REFERENCES dbo.customers1 (customerid);
GO

-- creates: reviews1_product_fk
ALTER TABLE dbo.reviews1 ADD CONSTRAINT reviews1_product_fk FOREIGN KEY (prod_id) REFERENCES dbo.products1 (prod_id);
GO

-- creates: orderlines1_order_fk
ALTER TABLE dbo.orderlines1 ADD CONSTRAINT orderlines1_order_fk FOREIGN KEY (orderid) REFERENCES dbo.orders1 (orderid);
GO

-- creates: reviews_helpfulness1_review_fk
ALTER TABLE dbo.reviews_helpfulness1 ADD CONSTRAINT reviews_helpfulness1_review_fk FOREIGN KEY (review_id) REFERENCES dbo.reviews1 (review_id);
GO
