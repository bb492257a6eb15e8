@param dvdstore.web.View.SignIn view
@template.page(frame = view.frame(), body = @`
@if(view.failed())
<p class="alert">No one has that user name and password.</p>
@endif
<form class="card narrow" action="dslogin.php" method="post">
<label>User name <input name="username" required autocomplete="username"></label>
<label>Password <input name="password" type="password" required autocomplete="current-password"></label>
@if(view.stores() > 1)
<label>Store <input name="storenum" type="number" min="1" max="${view.stores()}" value="${view.frame().store()}"></label>
@endif
<button>Sign in</button>
</form>
<p class="hint">All data here is invented. Try <b>user1</b> with the password <b>password</b>, or <a href="register.html?${view.frame().query()}">register</a>.</p>
`)
