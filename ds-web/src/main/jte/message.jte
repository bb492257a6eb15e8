@param dvdstore.web.View.Message view
@template.page(frame = view.frame(), body = @`
<p id="message">$unsafe{view.html()}</p>
@if(view.frame().customerId() != 0)
<p><a class="button" href="shop.html?${view.frame().query()}">Find a DVD</a></p>
@endif
`)
