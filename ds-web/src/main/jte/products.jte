@import dvdstore.web.Markup
@param dvdstore.web.View.Products view
!{String query = view.frame().query();}
@template.page(frame = view.frame(), body = @`
@if(view.products().isEmpty())
<p class="alert">No DVDs Found</p>
@else
<form action="dspurchase.php" method="post">$unsafe{view.frame().fields()}
<TABLE class="products">
<TR><TH></TH><TH>Title</TH><TH>Actor</TH><TH>Price</TH></TR>
@for(var product : view.products())
@if(view.frame().hasReviews())
<TR><TD>$unsafe{Markup.checkbox(product.id())}</TD><TD><a href="dsgetreviews.php?getreviewtype=noorder&amp;limit_num=10&amp;productid=${product.id()}&amp;${query}">${product.title()}</a></TD><TD>${product.actor()}</TD><TD>${product.price().toPlainString()}</TD></TR>
@else
<TR><TD>$unsafe{Markup.checkbox(product.id())}</TD><TD><a href="dspurchase.php?item=${product.id()}&amp;${query}">${product.title()}</a></TD><TD>${product.actor()}</TD><TD>${product.price().toPlainString()}</TD></TR>
@endif
@endfor
</TABLE>
<p><button>Add to cart</button></p>
</form>
@endif
@template.search(frame = view.frame(), last = view.search())
`)
