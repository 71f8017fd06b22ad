@import dev.annals.internal.use.report.RegisterAttention
@import dev.annals.internal.use.report.ShownFinding
@param RegisterAttention attention
@param int place
<div class="findings">
  <h3>${attention.heading()}</h3>
  <div class="scroll" tabindex="0" role="region" aria-label="Findings">
    <table>
      <thead><tr><th scope="col">When</th><th scope="col">Variable</th><th scope="col">Check</th><th scope="col">Finding, the worst first</th></tr></thead>
      @for(ShownFinding finding : attention.findings())
        <tr><td>${finding.when()}</td><td>@for(String uniname : finding.uninames())<a href="#map-${place}" data-variable="${uniname}">${uniname}</a> @endfor</td><td><em class="tag${finding.isDeclared() ? " bad" : ""}">${finding.check()}</em></td><td>${finding.text()}</td></tr>
      @endfor
    </table>
  </div>
  @if(attention.open() > attention.findings().size())
    <p class="quiet">These are the first ${attention.findings().size()}. To list them all:</p>
    <div class="command"><code>${attention.command()}</code><button type="button" class="plain copy">Copy</button></div>
  @endif
</div>
