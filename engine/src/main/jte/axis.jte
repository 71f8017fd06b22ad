@import dev.annals.internal.use.report.RegisterSection
@param RegisterSection register
@param int labels
<div class="axis years" aria-hidden="true">
@for(int i = 0; i < register.years().size(); i++)
<span class="${i % register.yearsPerLabel(labels) == 0 ? "wide" : "skip"} ${i % register.yearsPerLabel(5) == 0 ? "narrow" : "skip"}">${register.years().get(i).name()}</span>
@endfor
</div>
