@import dvdstore.web.internal.Screens
@param Screens.Membership view
@template.page(frame = view.frame(), notice = view.notice(), body = @`
@if(view.held().isEmpty())
<form class="card narrow" action="dsnewmember.php" method="post">$unsafe{view.frame().fields()}$unsafe{Screens.formId()}
<label>Level <select name="membershiplevel"><option value="1">1 · Bronze</option><option value="2">2 · Silver</option><option value="3">3 · Gold</option></select></label>
<button>Join for a year</button>
</form>
<p class="hint">You can join once. A membership cannot be changed or renewed.</p>
@else
!{var held = view.held().get();}
@if(view.expired())
<p class="alert">Your membership at level ${held.level()} expired on ${held.expires().toString()}. It cannot be renewed, and you cannot join again. You can shop and write reviews without one.</p>
@else
<p>You are a member at level ${held.level()} until ${held.expires().toString()}. A membership cannot be changed or renewed.</p>
@endif
<p><a class="button" href="shop.html?${view.frame().query()}">Find a DVD</a></p>
@endif
`)
