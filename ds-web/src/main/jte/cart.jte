@import dvdstore.web.Markup
@param dvdstore.web.View.Cart view
@template.page(frame = view.frame(), body = @`
@if(view.lines().isEmpty())
<p>Your cart is empty.</p>
@else
<form action="dspurchase.php" method="post">$unsafe{view.frame().fields()}
<table class="products">
<tr><th>Title</th><th>Actor</th><th>Quantity</th><th>Amount</th></tr>
@for(var line : view.lines())
<tr><td>${line.product().title()}</td><td>${line.product().actor()}</td>
<td>$unsafe{Markup.field("item", line.product().id())}<input name="quan" aria-label="Quantity" type="number" min="0" max="1000" value="${line.quantity()}"></td>
<td>${line.amount().toPlainString()}</td></tr>
@endfor
<tr><th colspan="3">Before tax of 8.25%</th><th>${view.net().toPlainString()}</th></tr>
</table>
<p class="row"><button>Update</button><button name="confirmpurchase" value="yes">Buy</button><small>To remove a DVD, update with a quantity of 0.</small></p>
</form>
@endif
<p><a href="shop.html?${view.frame().query()}">Find more DVDs</a></p>
`)
