@param dvdstore.web.View.Register view
@template.page(frame = view.frame(), body = @`
@if(view.taken())
<p class="alert">Username already in use. Choose another, and enter the password and card number again.</p>
@endif
<form class="card columns" action="dsnewcustomer.php" method="post">$unsafe{view.frame().fields()}
@template.input(view = view, label = "User name", name = "username")
@template.input(view = view, label = "Password", name = "password", type = "password")
@template.input(view = view, label = "First name", name = "firstname")
@template.input(view = view, label = "Last name", name = "lastname")
@template.input(view = view, label = "Address", name = "address1")
@template.input(view = view, label = "Second line (optional)", name = "address2", required = false)
@template.input(view = view, label = "City", name = "city")
@template.input(view = view, label = "State (optional)", name = "state", required = false)
@template.input(view = view, label = "Postal code", name = "zip")
@template.input(view = view, label = "Country", name = "country", otherwise = "US")
@template.input(view = view, label = "E-mail", name = "email")
@template.input(view = view, label = "Phone", name = "phone")
@template.input(view = view, label = "Card number (make one up)", name = "creditcard")
@template.input(view = view, label = "Card type (1 to 5)", name = "creditcardtype", type = "number", otherwise = "1")
@template.input(view = view, label = "Expiry month", name = "ccexpmon", type = "number", otherwise = "12")
@template.input(view = view, label = "Expiry year", name = "ccexpyr", type = "number", otherwise = "2030")
@template.input(view = view, label = "Age", name = "age", type = "number", otherwise = "30")
@template.input(view = view, label = "Income", name = "income", type = "number", otherwise = "60000")
@template.input(view = view, label = "Gender", name = "gender", otherwise = "?")
<p><button>Register</button></p>
</form>
`)
