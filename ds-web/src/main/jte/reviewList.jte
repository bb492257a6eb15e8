@import dvdstore.web.Markup
@import dvdstore.web.internal.Screens
@param dvdstore.web.View.Reviews view
!{String fields = view.frame().fields() + Screens.formId();}
@for(var found : view.reviews())
!{var review = found.review(); boolean entered = review.id() > view.lastLoaded();}
<article>-------$unsafe{Markup.BREAK}@if(view.productId() == 0)${found.title()} starring ${found.actor()}$unsafe{Markup.BREAK}@endif<%--
--%>Review Summary - @if(entered)$unsafe{Markup.inert(review.summary())}@else${review.summary()}@endif$unsafe{Markup.BREAK}$unsafe{"\n "}Rated ${review.stars()} stars$unsafe{Markup.BREAK}Review Created By ${review.customerId()} on ${review.date().toString()}$unsafe{Markup.BREAK}@if(entered)$unsafe{Markup.inert(review.text())}@else${review.text()}@endif<form class="row" action="dsnewhelpfulness.php" method="post">
$unsafe{fields}$unsafe{Markup.field("reviewid", review.id())}$unsafe{Markup.field("productid", review.productId())}$unsafe{Markup.field("helpfulness_sum", review.helpfulness())}
@if(view.productId() == 0)<a href="cart.html?item=${review.productId()}&amp;$unsafe{view.frame().query()}">Add to cart</a>@endif
<small>${review.helpfulness()} points</small><input name="review_helpfulness" aria-label="Points" type="number" min="1" max="10" value="10" required><button>Rate</button></form></article>
@endfor
