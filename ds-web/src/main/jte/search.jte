@import dvdstore.store.Limits
@import dvdstore.store.Search
@import dvdstore.web.Markup
@param dvdstore.web.View.Frame frame
@param Search last
!{String fields = frame.fields();}
<%-- A form for each box, so that its button and the Enter key search for what is in it. --%>
<div class="card search">
<form action="dsbrowse.php">$unsafe{fields}<input type="hidden" name="limit_num" value="20"><label>Title <input name="browse_title" placeholder="Amberbell" required maxlength="${Limits.SEARCH_TEXT}" value="${last.by() == Search.By.TITLE ? last.text() : null}"></label><button name="browsetype" value="title">Search</button></form>
<form action="dsbrowse.php">$unsafe{fields}<input type="hidden" name="limit_num" value="20"><label>Actor <input name="browse_actor" placeholder="Orveth" required maxlength="${Limits.SEARCH_TEXT}" value="${last.by() == Search.By.ACTOR ? last.text() : null}"></label><button name="browsetype" value="actor">Search</button></form>
<form action="dsbrowse.php">$unsafe{fields}<input type="hidden" name="limit_num" value="20"><label>Specials in <select name="browse_category">$unsafe{Markup.categoryOptions(last.category())}</select></label><button name="browsetype" value="category">Search</button></form>
</div>
