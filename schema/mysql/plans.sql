-- The routines' innermost reads, whose plans ds selftest records. Each is named after the index that should cover it.

-- step: cust_hist1_customerid
EXPLAIN SELECT orderid, prod_id FROM cust_hist1 WHERE customerid = 7 ORDER BY orderid DESC, prod_id LIMIT 10;

-- step: products1_category
EXPLAIN SELECT prod_id, title, actor, price FROM products1 WHERE category = 3 AND special = 1 ORDER BY prod_id + 0 LIMIT 5;

-- step: reviews1_prod_id
EXPLAIN SELECT review_id FROM reviews1 WHERE prod_id = 7 ORDER BY review_id + 0;

-- step: reviews_helpfulness1_review_id
EXPLAIN SELECT SUM(helpfulness) FROM reviews_helpfulness1 WHERE review_id = 7;
