package dvdstore.web;

import gg.jte.html.policy.PolicyGroup;
import gg.jte.html.policy.PreventInvalidAttributeNames;
import gg.jte.html.policy.PreventOutputInTagsAndAttributes;
import gg.jte.html.policy.PreventUnquotedAttributes;

/** What the build checks in the templates: jte's safety rules, but not its ban on the upper-case tags that drivers need. */
public final class TemplatePolicy extends PolicyGroup {
    public TemplatePolicy() {
        addPolicy(new PreventOutputInTagsAndAttributes());
        addPolicy(new PreventUnquotedAttributes());
        addPolicy(new PreventInvalidAttributeNames());
    }
}
