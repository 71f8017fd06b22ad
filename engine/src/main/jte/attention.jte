@import dev.annals.internal.use.report.ReportPage
@param ReportPage page
<p id="verdict" class="card preamble">
  <b>${page.verdict()}</b>
  @for(int i = 0; i < page.registers().size(); i++)
    @if(page.registers().get(i).needsAttention())
      <a href="#register-${i}">${page.registers().get(i).name()}</a>
    @endif
  @endfor
</p>
