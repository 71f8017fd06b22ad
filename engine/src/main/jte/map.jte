@import dev.annals.internal.use.report.RegisterSection
@import dev.annals.internal.use.report.YearStretch
@import dev.annals.internal.use.report.VariableRow
@import java.util.List
@param RegisterSection register
@param int place
<section class="card map" id="map-${place}" style="--years:${register.years().size()}">
  <h2>${register.name()} <small>variables by year</small></h2>
  <div class="legend">
    <ul aria-label="Class in the source">
      @for(YearStretch.Shade shade : YearStretch.Shade.values())
        <li><span class="strip"><i class="${shade.style()}">${shade.letters()}</i></span>${shade.meaning()}</li>
      @endfor
    </ul>
    <ul aria-label="Marks">
      <li><span class="strip"><i class="renamed"></i></span>renamed</li>
      <li><span class="strip"><i class="recoded"></i></span>recoded</li>
      <li><span class="strip"><i class="flawed"></i></span>has invalid cells</li>
    </ul>
    <ul aria-label="Cells">
      <li><span class="bar"><i class="valid"></i></span>valid</li>
      <li><span class="bar"><i class="invalid"></i></span>invalid</li>
      <li><span class="bar"><i class="missing"></i></span>missing</li>
    </ul>
  </div>
  <div class="head">
    <div class="line heading">
      <span>Variable</span><span class="class">Class</span>
      @template.axis(register = register, labels = 15)
      <span class="cells">Cells</span>
    </div>
  </div>
  @for(List<VariableRow> chunk : register.chunks())
    <div class="chunk" style="--rows:${chunk.size()}">
      @for(VariableRow variable : chunk)
        @template.variable(variable = variable)
      @endfor
    </div>
  @endfor
</section>
