@import dvdstore.store.Limits
@import dvdstore.web.Markup
@param dvdstore.web.internal.Screens.FoundReviews screen
!{var view = screen.found();}
@template.page(frame = view.frame(), notice = screen.notice(), body = @`
@if(view.reviews().isEmpty())
<p class="alert">No Reviews Found. A search matches whole words, and all of them.</p>
@else
!{String address = screen.address();}
<h2>Most Helpful first, for the ${screen.search().by().toString()} “$unsafe{Markup.inert(screen.search().text())}”</h2>
<p class="hint">Chosen from up to ${screen.depth()} reviews of those DVDs.
@if(screen.depth() < Limits.SEARCH_DEPTH)
<a href="$unsafe{address}&amp;limit_num=${screen.limit()}&amp;search_depth=${Math.min(10 * screen.depth(), Limits.SEARCH_DEPTH)}">Look further</a>
@endif
</p>
@template.reviewList(view = view)
@if(view.reviews().size() >= screen.limit())
@template.more(limit = screen.limit(), address = address + "&search_depth=" + screen.depth())
@endif
@endif
@template.searchReviews(frame = view.frame(), last = screen.search())
`)
