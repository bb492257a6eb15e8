@param dvdstore.store.Receipt receipt
<tr><td>DVDs</td><td>${receipt.net().toPlainString()}</td></tr>
<tr><td>Tax</td><td>${receipt.tax().toPlainString()}</td></tr>
<tr><th>Charged to your card</th><th>${receipt.total().toPlainString()}</th></tr>
