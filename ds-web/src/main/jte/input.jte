@param dvdstore.web.View.Register view
@param String label
@param String name
@param String type = "text"
@param boolean required = true
@param String otherwise = ""
<label>${label} <input name="${name}" type="${type}" value="${view.entered().getOrDefault(name, otherwise)}" required="${required}"></label>
