-- What ds asks of a database that DVD Store built. Not part of a load's script.

-- step: routines
-- A row for each parameter, in order: the routine's id, name, kind and result type; the parameter's name, type and mode.
SELECT r.specific_name, r.routine_name, r.routine_type, '', p.parameter_name, p.data_type, p.parameter_mode
FROM information_schema.routines r
LEFT JOIN information_schema.parameters p
    ON p.specific_schema = DATABASE() AND p.specific_name = r.specific_name AND p.routine_type = 'PROCEDURE'
WHERE r.routine_schema = DATABASE() AND r.routine_type = 'PROCEDURE'
ORDER BY r.specific_name, p.ordinal_position;

-- step: row_estimates
SELECT table_name, table_rows FROM information_schema.tables WHERE table_schema = DATABASE();

-- step: find_customer
-- From here on: the calls for which most of these databases have no procedure. They are cut into as many statements as
-- DVD Store's driver sends, and are limited as its are, so that the server gets the same load.
SELECT customerid FROM customers1 WHERE username = ? AND password = ?;

-- step: latest_purchases
SELECT prod_id FROM cust_hist1 WHERE customerid = ? ORDER BY orderid DESC LIMIT 10;

-- step: describe_product
SELECT title, actor FROM products1 WHERE prod_id = ?;

-- step: related_title
SELECT related.title FROM products1 bought JOIN products1 related ON related.prod_id = bought.common_prod_id
WHERE bought.prod_id = ?;

-- step: browse_by_category
SELECT p.* FROM products1 p WHERE p.special = 1 AND p.category = :category_in LIMIT :batch_size_in;

-- step: browse_by_actor
SELECT p.* FROM products1 p WHERE MATCH (p.actor) AGAINST (:actor_in) LIMIT :batch_size_in;

-- step: browse_by_title
SELECT p.* FROM products1 p WHERE MATCH (p.title) AGAINST (:title_in) LIMIT :batch_size_in;

-- step: get_prod_reviews_by_actor
SELECT found.*, SUM(h.helpfulness) AS helpful
FROM (SELECT p.prod_id, p.title, p.actor, r.review_id, r.review_date, r.stars, r.customerid, r.review_summary, r.review_text
      FROM products1 p JOIN reviews1 r USING (prod_id) WHERE MATCH (p.actor) AGAINST (:actor_in) LIMIT :search_depth_in) found
JOIN reviews_helpfulness1 h USING (review_id)
GROUP BY found.review_id ORDER BY helpful DESC LIMIT 10;

-- step: get_prod_reviews_by_title
SELECT found.*, SUM(h.helpfulness) AS helpful
FROM (SELECT p.prod_id, p.title, p.actor, r.review_id, r.review_date, r.stars, r.customerid, r.review_summary, r.review_text
      FROM products1 p JOIN reviews1 r USING (prod_id) WHERE MATCH (p.title) AGAINST (:title_in) LIMIT :search_depth_in) found
JOIN reviews_helpfulness1 h USING (review_id)
GROUP BY found.review_id ORDER BY helpful DESC LIMIT 10;

-- step: get_prod_reviews
SELECT r.*, SUM(h.helpfulness) AS helpful FROM reviews1 r JOIN reviews_helpfulness1 h USING (review_id)
WHERE r.prod_id = :prod_in GROUP BY r.review_id ORDER BY helpful DESC;

-- step: get_prod_reviews_by_date
SELECT r.*, SUM(h.helpfulness) AS helpful FROM reviews1 r JOIN reviews_helpfulness1 h USING (review_id)
WHERE r.prod_id = :prod_in GROUP BY r.review_id ORDER BY r.review_date DESC;

-- step: get_prod_reviews_by_stars
SELECT r.*, SUM(h.helpfulness) AS helpful FROM reviews1 r JOIN reviews_helpfulness1 h USING (review_id)
WHERE r.prod_id = :prod_in AND r.stars = :stars_in GROUP BY r.review_id ORDER BY helpful DESC;

-- step: add_order
INSERT INTO orders1 SET customerid = ?, orderdate = CURRENT_DATE, netamount = ?, tax = ?, totalamount = ?;

-- step: order_id
SELECT LAST_INSERT_ID();

-- step: stock
SELECT quan_in_stock FROM inventory1 WHERE prod_id = ? FOR UPDATE;

-- step: take_stock
UPDATE inventory1 SET sales = sales + ?, quan_in_stock = quan_in_stock - ? WHERE prod_id = ?;

-- step: add_lines
-- What follows VALUES is repeated for each line of the cart, here and in the next.
INSERT INTO orderlines1 (orderid, orderlineid, orderdate, prod_id, quantity) VALUES (?, ?, CURRENT_DATE, ?, ?);

-- step: add_history
INSERT INTO cust_hist1 (orderid, customerid, prod_id) VALUES (?, ?, ?);
