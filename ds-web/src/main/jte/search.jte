@import dvdstore.store.Search
@import dvdstore.web.Markup
@param dvdstore.web.View.Frame frame
@param Search last
<form class="card search" action="dsbrowse.php">$unsafe{frame.fields()}<input type="hidden" name="limit_num" value="20">
<label><input type="radio" name="browsetype" value="title" checked="${last.by() == Search.By.TITLE}"> Title</label>
<input name="browse_title" aria-label="Title" placeholder="Amberbell" value="${last.by() == Search.By.TITLE ? last.text() : null}">
<label><input type="radio" name="browsetype" value="actor" checked="${last.by() == Search.By.ACTOR}"> Actor</label>
<input name="browse_actor" aria-label="Actor" placeholder="Orveth" value="${last.by() == Search.By.ACTOR ? last.text() : null}">
<label><input type="radio" name="browsetype" value="category" checked="${last.by() == Search.By.CATEGORY}"> Specials in</label>
<select name="browse_category" aria-label="Category">$unsafe{Markup.categoryOptions(last.category())}</select>
<button>Search</button>
</form>
