@import dvdstore.store.Limits
@import dvdstore.web.internal.RegistrationField
@import dvdstore.web.internal.Screens
@param Screens.Register screen
!{var view = screen.form();}
@template.page(frame = view.frame(), body = @`
@if(view.taken())
<p class="alert">Username already in use. Choose another, and enter the password and card number again.</p>
@elseif(!screen.complaint().isEmpty())
<p class="alert">${screen.complaint()} You are not registered yet. Enter the password and card number again.</p>
@endif
<form class="card columns" action="dsnewcustomer.php" method="post">$unsafe{Screens.formId()}
@for(var field : RegistrationField.ALL)
!{String value = view.entered().getOrDefault(field.name(), field.usual());}
@if(field.kind() == RegistrationField.Kind.NUMBER)
<label>${field.label()} <input name="${field.name()}" type="number" min="${field.low()}" max="${field.high()}" value="${value}" required></label>
@else
<label>${field.label()} <input name="${field.name()}" type="${field.equals(RegistrationField.PASSWORD) ? "password" : "text"}" maxlength="${Limits.FIELD}" value="${value}" required="${field.kind() == RegistrationField.Kind.TEXT}"></label>
@endif
@endfor
@template.storeChoice(stores = screen.stores(), chosen = view.frame().store())
<p><button>Register</button></p>
</form>
`)
