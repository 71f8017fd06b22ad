@import dev.annals.internal.use.report.RegisterSection
@import dev.annals.internal.base.message.Phrases
@param RegisterSection register
@param int place
<section class="card overview" id="register-${place}" aria-label="Register ${register.name()}">
  <div>
    <h2><a href="#map-${place}">${register.name()}</a> <small>${register.span()}</small></h2>
    <dl class="figures">
      <div><dt>Rows</dt><dd>${register.rows().text()}</dd></div>
      <div><dt>Variables</dt><dd>${Phrases.number(register.variables().size())}</dd></div>
      <div><dt>Duplicates dropped</dt><dd>${register.duplicatesDropped().text()}</dd></div>
      <div><dt>Size before</dt><dd>${register.sizeBefore()}</dd></div>
      <div><dt>Size after</dt><dd>${register.sizeAfter()}</dd></div>
      <div><dt>Repeated rows kept</dt><dd>${register.repeatedRows().text()}</dd></div>
    </dl>
    @if(!register.merges().isEmpty())
      <p class="jump"><a href="#merges-${place}">${Phrases.count(register.merges().size(), "suggested merge")}</a></p>
    @endif
  </div>
  <figure class="chart ${register.years().size() > 8 ? "dense" : "sparse"}" style="--years:${register.years().size()};--most:${register.mostRows()}">
    <figcaption>Rows per year</figcaption>
    <div class="columns years" role="list">
      @for(RegisterSection.Year year : register.years())
        <div role="listitem" aria-label="${year.name()}: ${year.rows().text()} rows" title="${year.name()}: ${year.rows().text()} rows" style="--rows:${year.rows().weight()}"><span>${year.rows().text()}</span><i></i></div>
      @endfor
    </div>
    @template.axis(register = register, labels = 13)
  </figure>
  <div class="standing">
    @if(register.attention().variables() > 0)
      <p><b>${Phrases.count(register.attention().variables(), "variable")} to look at:</b> ${register.attention().reasons()}.</p>
    @endif
    @if(!register.warnings().isEmpty())
      <ul class="warnings" aria-label="Open warnings">
        @for(String warning : register.warnings())
          <li>${warning}</li>
        @endfor
      </ul>
    @endif
    @if(register.attention().open() > 0)
      @template.findings(attention = register.attention(), place = place)
    @else
      <p class="quiet">${register.warnings().isEmpty() ? "No open warnings. " : ""}${register.attention().heading()}.</p>
    @endif
  </div>
</section>
