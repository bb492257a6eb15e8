@param dvdstore.web.internal.Screens.Orders view
@template.page(frame = view.frame(), notice = view.notice(), body = @`
@for(var order : view.orders())
<h2>ORDER NUMBER:  ${order.id()}<small>${order.date().toString()}</small></h2>
<table class="products narrow">
@for(var line : order.lines())
<tr><td>${line.title()}</td><td>× ${line.item().quantity()}</td></tr>
@endfor
@template.amounts(receipt = order.receipt())
</table>
@else
<p>You have no orders yet.</p>
@endfor
<p><a class="button" href="shop.html?${view.frame().query()}">Find a DVD</a></p>
`)
