@import dvdstore.store.Search
@param dvdstore.web.View.Welcome view
@template.page(frame = view.frame(), body = @`
@template.search(frame = view.frame(), last = Search.words(Search.By.TITLE, ""))
@if(view.frame().hasReviews())
<form class="card row" action="dsbrowsereviews.php">$unsafe{view.frame().fields()}<input type="hidden" name="limit_num" value="10">
<input name="review_title" aria-label="Title" placeholder="A title word"><button name="browsereviewtype" value="title">Reviews by title</button>
<input name="review_actor" aria-label="Actor" placeholder="An actor's name"><button name="browsereviewtype" value="actor">Reviews by actor</button>
</form>
@endif
@if(!view.purchases().isEmpty())
<h2>Your previous purchases:</h2>
<TABLE>
<TR><TH>Title</TH><TH>Actor</TH><TH>Others also bought</TH></TR>
@for(var purchase : view.purchases())
<TR><TD>${purchase.title()}</TD><TD>${purchase.actor()}</TD><TD>${purchase.relatedTitle()}</TD></TR>
@endfor
</TABLE>
@endif
`)
