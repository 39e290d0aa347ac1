@import dev.assay.io.Texts
@import dev.assay.report.html.Grid
@param Grid grid
<h3>${grid.problem().name()} <span class="soft">limit ${Texts.seconds(grid.problem().timeLimitMillis())}, from ${grid.problem().timeOrigin()}</span></h3>
<div class="plot card">
  <span></span><div class="axis"><span>0</span><span class="limit">limit</span></div><span class="soft">slowest</span>
  @for(Grid.Row row : grid.timed())
    <span class="name" title="${row.submission().name()}">${row.submission().name()}</span>
    <svg role="img" aria-label="${row.submission().name()}: at most ${Texts.seconds(row.slowestMillis())}"><line x1="0" x2="100%" y1="50%" y2="50%"></line><line class="limit" x1="80%" x2="80%" y1="0" y2="100%"></line>@for(Grid.Dot dot : row.dots())<circle class="${dot.verdict().name()}" cx="${dot.percent()}%" cy="50%" r="5"></circle>@endfor</svg>
    <span class="number">${Texts.seconds(row.slowestMillis())}</span>
  @endfor
</div>
@if(grid.timedLeftOut() > 0)<p class="soft">${grid.timedLeftOut()} faster submissions are left out of this plot.</p>@endif
