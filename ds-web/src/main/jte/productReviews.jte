@import dvdstore.store.Limits
@import dvdstore.store.Review
@import dvdstore.web.Markup
@import dvdstore.web.internal.Screens
@param Screens.ProductReviews screen
!{var view = screen.found(); String fields = view.frame().fields() + Markup.field("productid", view.productId());}
@template.page(frame = view.frame(), notice = screen.notice(), body = @`
<p class="row">
@if(screen.product().isPresent())
<span>With ${screen.product().get().actor()}</span><b>${screen.product().get().price().toPlainString()}</b>
@endif
<a class="button" href="cart.html?item=${view.productId()}&amp;$unsafe{view.frame().query()}">Add to cart</a></p>
<div class="row sort">
<form class="row" action="dsgetreviews.php">$unsafe{fields}<input type="hidden" name="limit_num" value="10"><input type="hidden" name="details" value="yes"><button name="getreviewtype" value="noorder">Best first</button><button name="getreviewtype" value="date">Newest first</button></form>
<form class="row" action="dsgetreviews.php">$unsafe{fields}<input type="hidden" name="limit_num" value="10"><input type="hidden" name="details" value="yes"><button name="getreviewtype" value="star">Only with a score of</button><input name="review_stars" aria-label="Score" type="number" min="1" max="5" required value="${screen.order() == Review.Order.STARS ? screen.stars() : 5}"></form>
</div>
@if(view.reviews().isEmpty())
<p class="alert">No Reviews Found@if(screen.order() == Review.Order.STARS) with a score of ${screen.stars()}@endif</p>
@else
@if(screen.order() == Review.Order.NEWEST)
<h2>Newest reviews first</h2><p hidden>Most Helpful</p>
@else
<h2>Most Helpful reviews first@if(screen.order() == Review.Order.STARS), with a score of ${screen.stars()}@endif</h2>
@endif
@template.reviewList(view = view)
@if(view.reviews().size() >= screen.limit())
@template.more(limit = screen.limit(), address = screen.address())
@endif
@endif
<h2>Write a review</h2>
<form class="card" action="dsnewreview.php" method="post">$unsafe{fields}$unsafe{Screens.formId()}
<label>Summary <input name="review_summary" required maxlength="${Limits.REVIEW_SUMMARY}"></label>
<label>Review <textarea name="review_text" rows="4" required maxlength="${Limits.REVIEW_TEXT}"></textarea></label>
<label>Score <input name="review_stars" type="number" min="1" max="5" value="5" required></label>
<button>Send</button>
</form>
`)
