@param dvdstore.web.View.Frame frame
@param String notice = ""
@param gg.jte.Content body
<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${frame.title()} - DVD Store</title><link rel="stylesheet" href="/ds3/style.css"><link rel="icon" href="data:,"></head>
<body>$unsafe{frame.lead()}
<header><b>DVD Store@if(frame.store() > 1) ${frame.store()}@endif</b><nav>
@if(frame.customerId() != 0)
!{String query = frame.query();}
<a href="/ds3/shop.html?$unsafe{query}">Search</a>
@if(frame.hasReviews())
<a href="/ds3/join.html?$unsafe{query}">Join</a>
@endif
<a href="/ds3/orders.html?$unsafe{query}">Orders</a>
<a href="/ds3/dspurchase.php?$unsafe{query}">Cart</a>
<a href="/ds3/index.html?storenum=${frame.store()}">Sign out</a>
@else
<a href="/ds3/index.html?storenum=${frame.store()}">Sign in</a>
<a href="/ds3/register.html?storenum=${frame.store()}">Register</a>
@endif
</nav></header>
<main><h1>${frame.title()}</h1>$unsafe{notice}
${body}
</main></body></html>
