@import dev.annals.internal.use.report.ReportPage
@import dev.annals.internal.use.report.RegisterSection
@param ReportPage page
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${page.policy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title()} · Annals</title>
<link rel="icon" href="data:,">
<style>$unsafe{page.style()}</style>
</head>
<body>
<header class="masthead">
  <p class="brand">Annals</p>
  <h1>${page.title()}</h1>
  @if(page.disclosure().values())
    <p class="notice">This page holds cell values.</p>
  @endif
</header>
<main>
  @if(!page.registers().isEmpty())
    @template.attention(page = page)
  @endif
  @if(!page.disclosure().values())
    <p class="card preamble">
      This page holds no cell values, ranges or paths.
      @if(page.disclosure().least() > 1)
        Counts under ${page.disclosure().least()} are hidden, unless there are none to count.
        A figure marked ≈ takes in hidden counts, so that they cannot be worked out. A total marked ≥ leaves some out.
      @endif
    </p>
  @endif
  @for(int i = 0; i < page.registers().size(); i++)
    @template.overview(register = page.registers().get(i), place = i)
  @endfor
  @if(page.registers().isEmpty())
    <p class="card preamble">The store has no registers.</p>
  @endif
  <div id="variables">
  <div class="toolbar" role="search">
    <input id="search" type="search" placeholder="Search names and labels" aria-label="Search names and labels" aria-keyshortcuts="/" autocomplete="off">
    <label><input id="attention" type="checkbox" autocomplete="off"> Needs attention</label>
    <output id="shown" aria-live="polite"></output>
    <button id="open-all" type="button" class="plain">Open those shown</button>
  </div>
  <noscript><p class="card preamble">Searching and opening a variable need JavaScript.</p></noscript>
  @for(int i = 0; i < page.registers().size(); i++)
    @template.map(register = page.registers().get(i), place = i)
  @endfor
  <p id="nothing" class="card preamble" hidden>No variable matches.</p>
  @for(int i = 0; i < page.registers().size(); i++)
    @template.merges(register = page.registers().get(i), place = i)
  @endfor
  </div>
</main>
<script>$unsafe{page.script()}</script>
</body>
</html>
