@param dvdstore.web.View.Frame frame
@template.page(frame = frame, body = @`
<form class="card narrow" action="dsnewmember.php" method="post">$unsafe{frame.fields()}
<label>Level <select name="membershiplevel"><option value="1">1 · Bronze</option><option value="2">2 · Silver</option><option value="3">3 · Gold</option></select></label>
<button>Join for a year</button>
</form>
`)
