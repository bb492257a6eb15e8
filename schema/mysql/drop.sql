-- Removes one store, and nothing else.

-- step: drop_login1
DROP PROCEDURE IF EXISTS login1;

-- step: drop_new_customer1
DROP PROCEDURE IF EXISTS new_customer1;

-- step: drop_new_member1
DROP PROCEDURE IF EXISTS new_member1;

-- step: drop_browse1
DROP PROCEDURE IF EXISTS browse1;

-- step: drop_search_reviews1
DROP PROCEDURE IF EXISTS search_reviews1;

-- step: drop_product_reviews1
DROP PROCEDURE IF EXISTS product_reviews1;

-- step: drop_new_review1
DROP PROCEDURE IF EXISTS new_review1;

-- step: drop_rate_review1
DROP PROCEDURE IF EXISTS rate_review1;

-- step: drop_purchase1
DROP PROCEDURE IF EXISTS purchase1;

-- step: drop_tables1
DROP TABLE IF EXISTS reviews_helpfulness1, reviews1, membership1, cust_hist1, orderlines1, orders1, reorder1, inventory1, products1, customers1, categories1;
