@param dvdstore.web.View.Bought view
@template.page(frame = view.frame(), body = @`
@if(view.receipt().isPresent())
!{var receipt = view.receipt().get();}
<h2>ORDER NUMBER:  ${receipt.orderId()}</h2>
<table class="products narrow">
@template.amounts(receipt = receipt)
</table>
<p><a class="button" href="shop.html?${view.frame().query()}">Find a DVD</a></p>
@else
<p class="alert">Insufficient stock: we have too few of at least one DVD.</p>
<p><a class="button" href="dspurchase.php?${view.frame().query()}">Back to the cart</a></p>
@endif
`)
