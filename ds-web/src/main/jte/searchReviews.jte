@import dvdstore.store.Limits
@import dvdstore.store.Search
@param dvdstore.web.View.Frame frame
@param Search last
!{String fields = frame.fields();}
<div class="card search">
<form action="dsbrowsereviews.php">$unsafe{fields}<input type="hidden" name="limit_num" value="10"><label>Reviews by title <input name="review_title" required maxlength="${Limits.SEARCH_TEXT}" value="${last.by() == Search.By.TITLE ? last.text() : null}"></label><button name="browsereviewtype" value="title">Search</button></form>
<form action="dsbrowsereviews.php">$unsafe{fields}<input type="hidden" name="limit_num" value="10"><label>Reviews by actor <input name="review_actor" required maxlength="${Limits.SEARCH_TEXT}" value="${last.by() == Search.By.ACTOR ? last.text() : null}"></label><button name="browsereviewtype" value="actor">Search</button></form>
</div>
