@import dvdstore.store.Search
@param dvdstore.web.View.Welcome view
!{Search none = Search.words(Search.By.TITLE, "");}
@template.page(frame = view.frame(), body = @`
@template.search(frame = view.frame(), last = none)
@if(view.frame().hasReviews())
@template.searchReviews(frame = view.frame(), last = none)
@endif
@if(!view.purchases().isEmpty())
<h2>Your previous purchases:</h2>
<TABLE>
<TR><TH>Title</TH><TH>Actor</TH><TH>Others also bought</TH></TR>
@for(var purchase : view.purchases())
<TR><TD>${purchase.title()}</TD><TD>${purchase.actor()}</TD><TD>${purchase.relatedTitle()}</TD></TR>
@endfor
</TABLE>
<p class="hint">These are the latest. <a href="orders.html?$unsafe{view.frame().query()}">All your orders</a></p>
@endif
`)
