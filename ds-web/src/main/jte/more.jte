@import dvdstore.store.Limits
@param int limit
@param String address
@if(limit < Limits.ROWS)
<p class="hint">The list ends after ${limit}, and there may be more. <a href="$unsafe{address}&amp;limit_num=${Math.min(5 * limit, Limits.ROWS)}">Show more</a></p>
@else
<p class="hint">The list ends after ${limit}, the most that a page holds. Narrow it down to see others.</p>
@endif
