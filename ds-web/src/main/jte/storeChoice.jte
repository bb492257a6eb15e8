@param int stores
@param int chosen
@if(stores > 1)
<label>Store (1 to ${stores}) <input name="storenum" type="number" min="1" max="${stores}" value="${chosen}" required></label>
@endif
