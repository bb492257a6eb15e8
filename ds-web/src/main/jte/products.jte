@import dvdstore.store.Search
@import dvdstore.web.Markup
@param dvdstore.web.internal.Screens.Products screen
!{var view = screen.found(); String query = view.frame().query();}
@template.page(frame = view.frame(), body = @`
@if(view.products().isEmpty())
<p class="alert">No DVDs Found@if(view.search().by() != Search.By.CATEGORY). A search matches whole words, and all of them.@endif</p>
@else
<form action="cart.html" method="post">$unsafe{view.frame().fields()}
<TABLE class="products">
<TR><TH></TH><TH>Title</TH><TH>Actor</TH><TH>Price</TH></TR>
@for(var product : view.products())
@if(view.frame().hasReviews())
<TR><TD>$unsafe{Markup.checkbox(product.id())}</TD><TD><a href="dsgetreviews.php?details=yes&amp;getreviewtype=noorder&amp;limit_num=10&amp;productid=${product.id()}&amp;$unsafe{query}">${product.title()}</a></TD><TD>${product.actor()}</TD><TD>${product.price().toPlainString()}</TD></TR>
@else
<TR><TD>$unsafe{Markup.checkbox(product.id())}</TD><TD><a href="cart.html?item=${product.id()}&amp;$unsafe{query}">${product.title()}</a></TD><TD>${product.actor()}</TD><TD>${product.price().toPlainString()}</TD></TR>
@endif
@endfor
</TABLE>
@if(view.products().size() >= screen.limit())
@template.more(limit = screen.limit(), address = screen.address())
@endif
<p><button>Add to cart</button></p>
</form>
@endif
@template.search(frame = view.frame(), last = view.search())
`)
