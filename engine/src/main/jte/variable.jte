@import dev.annals.internal.use.report.VariableConcern
@import dev.annals.internal.use.report.CellSplit
@import dev.annals.internal.use.report.VariableRow
@param VariableRow variable
!{CellSplit cells = variable.cells();}
<div class="variable" data-names="${variable.names()}">
<div class="title"><div class="line">
<div class="named"><button type="button" class="name${variable.follows() ? " follows" : ""}" title="${variable.tooltip()}" aria-expanded="false"><b>${variable.uniname()}</b>
@for(VariableConcern concern : variable.concerns())
<em class="tag${concern == VariableConcern.INVALID ? " bad" : ""}">${concern.tag()}</em>
@endfor
@if(variable.label() != null)
<span>${variable.label()}</span>
@endif
</button></div>
<span class="class" title="${variable.uniclass()}">${variable.uniclass()}</span>
@template.strip(variable = variable)
<div class="bar cells" role="group" title="${cells.text()}">
@if(cells.valid().isSome())
<i class="valid" style="flex-grow:${cells.valid().weight()}"></i>
@endif
@if(cells.invalid().isSome())
<button type="button" class="invalid" style="flex-grow:${cells.invalid().weight()}" aria-label="Invalid cells of ${variable.uniname()}: ${cells.invalid().text()}"></button>
@endif
@if(cells.missing().isSome())
<i class="missing" style="flex-grow:${cells.missing().weight()}"></i>
@endif
</div>
</div></div>
<template>${variable.detail()}</template>
</div>
