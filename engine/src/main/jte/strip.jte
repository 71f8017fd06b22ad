@import dev.annals.internal.use.report.YearStretch
@import dev.annals.internal.use.report.VariableRow
@param VariableRow variable
<div class="strip years">
@for(YearStretch stretch : variable.stretches())
<i class="${stretch.style()}" style="grid-column:${stretch.first() + 1}/span ${stretch.length()}" role="img" title="${stretch.text()}">${stretch.look().shade().letters()}</i>
@endfor
</div>
