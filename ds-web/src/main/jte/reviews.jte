@import dvdstore.web.Markup
@param dvdstore.web.View.Reviews view
@template.page(frame = view.frame(), body = @`
@if(view.productId() != 0)
<form class="row" action="dsgetreviews.php">$unsafe{view.frame().fields()}$unsafe{Markup.field("productid", view.productId())}<input type="hidden" name="limit_num" value="10">
<button name="getreviewtype" value="noorder">Best first</button><button name="getreviewtype" value="date">Newest first</button>
<button name="getreviewtype" value="star">Only with a score of</button><input name="review_stars" aria-label="Score" type="number" min="1" max="5" value="5">
<a href="dspurchase.php?item=${view.productId()}&amp;${view.frame().query()}">Add to cart</a>
</form>
@endif
@if(view.reviews().isEmpty())
<p class="alert">No Reviews Found</p>
@else
<h2 hidden="${view.productId() != 0}">Most Helpful</h2>
@for(var found : view.reviews())
!{var review = found.review(); boolean entered = review.id() > view.lastLoaded();}
<article>-------$unsafe{Markup.BREAK}@if(view.productId() == 0)${found.title()} starring ${found.actor()}$unsafe{Markup.BREAK}@endif<%--
--%>Review Summary - @if(entered)$unsafe{Markup.inert(review.summary())}@else${review.summary()}@endif$unsafe{Markup.BREAK}$unsafe{"\n "}Rated ${review.stars()} stars$unsafe{Markup.BREAK}Review Created By ${review.customerId()} on ${review.date().toString()}$unsafe{Markup.BREAK}@if(entered)$unsafe{Markup.inert(review.text())}@else${review.text()}@endif<form class="row" action="dsnewhelpfulness.php" method="post">
$unsafe{view.frame().fields()}$unsafe{Markup.field("reviewid", review.id())}$unsafe{Markup.field("productid", review.productId())}$unsafe{Markup.field("helpfulness_sum", review.helpfulness())}
<small>${review.helpfulness()} points</small><input name="review_helpfulness" aria-label="Points" type="number" min="1" max="10" value="10"><button>Rate</button></form></article>
@endfor
@endif
@if(view.productId() != 0)
<h2>Write a review</h2>
<form class="card" action="dsnewreview.php" method="post">$unsafe{view.frame().fields()}$unsafe{Markup.field("productid", view.productId())}
<label>Summary <input name="review_summary" required></label>
<label>Review <textarea name="review_text" rows="4" required></textarea></label>
<label>Score <input name="review_stars" type="number" min="1" max="5" value="5"></label>
<button>Send</button>
</form>
@endif
`)
