@import dvdstore.store.Limits
@import dvdstore.web.Markup
@param dvdstore.web.internal.Screens.SignIn screen
!{var view = screen.form();}
@template.page(frame = view.frame(), body = @`
@if(view.failed())
<p class="alert">No one@if(view.stores() > 1) in this store@endif has that user name and password.</p>
@endif
<form class="card narrow" action="dslogin.php" method="post">
<label>User name <input name="username" required maxlength="${Limits.FIELD}" autocomplete="username" autocapitalize="none" value="$unsafe{Markup.inert(screen.username())}"></label>
<label>Password <input name="password" type="password" required maxlength="${Limits.FIELD}" autocomplete="current-password"></label>
@template.storeChoice(stores = view.stores(), chosen = view.frame().store())
<button>Sign in</button>
</form>
<p class="hint">All data here is invented. Try <b>user1</b> with the password <b>password</b>, or <a href="register.html?${view.frame().query()}">register</a>.</p>
`)
