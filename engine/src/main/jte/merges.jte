@import dev.annals.internal.use.report.RegisterSection
@import dev.annals.internal.use.report.VariableRow
@import java.util.List
@param RegisterSection register
@param int place
@if(!register.merges().isEmpty())
<section class="card merges" id="merges-${place}" data-map="map-${place}" style="--years:${register.years().size()}">
  <h2>${register.name()} <small>suggested merges, likeliest first</small></h2>
  <div class="line heading">
    <span>Variables</span><span class="class">Class</span>
    @template.axis(register = register, labels = 15)
  </div>
  @for(RegisterSection.Merge merge : register.merges())
    <div class="merge">
      @for(VariableRow variable : List.of(merge.keep(), merge.drop()))
        <div class="line">
          <b title="${variable.uniname()}">${variable.uniname()}</b><span class="class" title="${variable.uniclass()}">${variable.uniclass()}</span>
          @template.strip(variable = variable)
        </div>
      @endfor
      <p class="quiet">${merge.reason()}</p>
      <div class="command"><code>${merge.command()}</code><button type="button" class="plain copy">Copy</button></div>
    </div>
  @endfor
  @if(register.allMerges() != null)
    <div class="merge">
      <p class="quiet">There are more. To list them all:</p>
      <div class="command"><code>${register.allMerges()}</code><button type="button" class="plain copy">Copy</button></div>
    </div>
  @endif
</section>
@endif
