@import dvdstore.report.view.internal.Page
@import dvdstore.report.view.internal.LikeWarnings
@param Page report
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${report.title()} · ${report.subtitle()}</title>
$unsafe{"<style>" + Page.styles() + "</style>"}
</head>
<body>
<header><h1>${report.title()}</h1><p>${report.subtitle()}</p>
!{var opening = report.opening();}
@if(!opening.study().isEmpty())
<p><a href="../report.html">${opening.study()}</a></p>
@endif
</header>
<p class="answer">${report.answer()}</p>
@if(!opening.caveats().isEmpty())
<p class="caveats">${opening.caveats()}</p>
@endif
@if(!opening.charts().isEmpty())
<div class="lead">
@for(var chart : opening.charts())
<figure data-chart="${chart.json()}"><figcaption>${chart.chart().title()}</figcaption></figure>
@endfor
</div>
<p class="intro">Whiskers are 95% confidence intervals.@if(!report.warnings().isEmpty()) <a href="#warnings">Read the warnings</a> before you rely on this.@endif</p>
@endif
@if(!opening.detail().isEmpty())
<p class="detail">${opening.detail()}</p>
@endif
<dl>
@for(var fact : report.facts())
<div><dd>${fact.value()}</dd><dt>${fact.label()}</dt></div>
@endfor
</dl>
@if(!report.warnings().isEmpty())
<aside id="warnings"><h2>Before you rely on this</h2><ul>
@for(LikeWarnings like : report.warnings())
<li>${like.first()}
@if(!like.others().isEmpty())
<details><summary>and ${like.others().size()} more like it</summary><ul>
@for(String warning : like.others())
<li>${warning}</li>
@endfor
</ul></details>
@endif
</li>
@endfor
</ul></aside>
@endif
@if(report.hasContents())
<nav aria-label="Contents"><strong>Contents</strong>
@for(int n = 0; n < report.sections().size(); n++)
<a href="#section-${n}">${report.sections().get(n).title()}</a>
@endfor
</nav>
@endif
@for(int n = 0; n < report.sections().size(); n++)
!{var section = report.sections().get(n);}
<section id="section-${n}">
@if(section.collapsed())
<details><summary><h2>${section.title()}</h2></summary>
@template.section(section)
</details>
@else
<h2>${section.title()}</h2>
@template.section(section)
@endif
</section>
@endfor
$unsafe{"<script>" + Page.scripts() + "</script>"}
</body>
</html>
