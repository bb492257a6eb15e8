@param dvdstore.web.internal.Screens.Failure view
@template.page(frame = view.frame(), body = @`
<p id="message" class="alert">$unsafe{view.html()}</p>
<nav class="row">
@if(view.retry().isPresent())
!{var retry = view.retry().get();}
@if(retry.parameters().isEmpty())
<a class="button" href="">Try again</a>
@else
<form action="${retry.path()}" method="post">
@for(var parameter : retry.parameters())
<input type="hidden" name="${parameter.getKey()}" value="${parameter.getValue()}">
@endfor
<button>Try again</button></form>
@endif
@endif
<a class="button" href="/ds3/${view.wayOn().address()}">${view.wayOn().label()}</a>
</nav>
`)
