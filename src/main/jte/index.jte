@import dev.assay.io.Texts
@import dev.assay.model.Verdict
@import dev.assay.model.run.RankMoves
@import dev.assay.model.run.Run
@import dev.assay.report.html.Grid
@import dev.assay.report.html.GroupTable
@import dev.assay.report.html.IndexPage
@import dev.assay.report.html.Pages
@import dev.assay.report.html.TimePlot
@param IndexPage page
<!doctype html>
<html lang="en">
<head>
@template.head(title = "Assay run " + page.run().id())
</head>
<body>
<header>
  <h1>Run ${page.run().id()} @if(!page.failedChecks().isEmpty())<a href="#attention"><b class="tag WA">${page.failure()}</b></a>@elseif(!page.nextStep().isEmpty())@elseif(page.knownFailures().isEmpty())<b class="tag AC">all checks passed</b>@else<b class="tag AC">nothing new failed</b>@endif@if(!page.retried().flaky().isEmpty()) <b class="tag TLE">${page.retried().flaky().size()} flaky</b>@endif@if(page.run().isPartial()) <b class="tag SKIPPED">partial</b>@endif</h1>
  <p class="lead">@if(!page.changes().rows().isEmpty())Since ${page.changes().comparedWith()}: ${page.changes().summary()}. @endif${String.join(" ", page.overview())}@if(!page.changes().comparedWith().isEmpty() && !page.hasChanges()) Nothing has changed since ${page.changes().comparedWith()}.@endif</p>
  @if(page.undecided() > 0)<p class="next"><a href="#queue">Decide on ${Texts.count(page.undecided(), "result")}</a> before grades go out.</p>
  @elseif(!page.nextStep().isEmpty())<p class="next">Next: ${page.nextStep()}.</p>@endif
  @if(page.run().isPartial())<p class="soft">This run is partial (${page.run().settings().only().describe()}). It says nothing of the other tests, and gives no scores.</p>@endif
  @if(!page.retried().isEmpty())<p class="soft">${page.retried().summary()}.</p>@endif
  <p class="soft">${IndexPage.started(page.run())} · took ${Texts.seconds(page.run().durationMillis())}@if(!page.origin().isEmpty()) · ${page.origin()}@endif@if(page.trend().size() > 1) · <a href="../${page.trend().get(page.trend().size() - 2).id()}/index.html" rel="prev">the run before</a>@endif · <a href="../index.html">all runs</a> · <a href="#files">CSV files</a></p>
</header>
<nav>
  <div class="links"></div>
  <input id="filter" type="search" autocomplete="off" placeholder="Filter (press /)" aria-label="Filter by any text">
  <label><input id="failing" type="checkbox" autocomplete="off"> Failing only</label>
  <p id="matches" role="status"></p>
</nav>
<main>
@if(page.hasChanges() && !page.opensWithScores())@template.index.changes(page = page, changes = page.changes())@endif
@if(page.longestAttentionList() > 0)
@template.index.attention(page = page)
@endif
@if(page.rejudge() != null)
<section id="rejudge">
  <h2>Rejudge</h2>
  <p>${page.rejudge().headline()}.</p>
  @if(!page.rejudge().moves().isEmpty())<ul class="card" data-long data-group>@for(RankMoves.Move move : page.rejudge().moves())<li data-find>${move.describe()}</li>@endfor</ul>@endif
</section>
@endif
@if(page.differing() != null)
<section id="differing">
  <h2>The contest's verdicts</h2>
  <p>${page.differing().headline()}.</p>
  @if(!page.differing().lines().isEmpty())<ul class="card" data-long data-group>@for(String line : page.differing().lines().stream().limit(IndexPage.CONTESTANTS).toList())<li data-find>${line}</li>@endfor</ul>@endif
  @if(page.differing().lines().size() > IndexPage.CONTESTANTS)<p class="soft">More are left out; <a href="review.csv">review.csv</a> has them all.</p>@endif
</section>
@endif
@if(page.standings() != null)@template.index.standings(standings = page.standings())@endif
@if(page.opensWithScores())@template.index.scores(page = page)@endif
@if(!page.queues().isEmpty())@template.index.queue(page = page)@endif
@if(page.hasChanges() && page.opensWithScores())@template.index.changes(page = page, changes = page.changes())@endif
@if(page.causes().isWorthShowing())@template.index.causes(causes = page.causes(), links = page.links())@endif
@if(!page.scoreboard().rows().isEmpty())@template.index.scoreboard(page = page)@endif
@if(!page.groups().isEmpty())
<section id="groups">
  <h2>Groups</h2>
  @for(GroupTable table : page.groups())@template.index.groups(table = table, links = page.links())@endfor
</section>
@endif
<section id="verdicts">
  <h2>Verdicts</h2>
  <p class="legend" data-verdicts="@for(Verdict verdict : Verdict.values())${verdict.name()} @endfor">@for(Verdict verdict : page.verdicts())<span><b class="tag ${verdict.name()}">${Pages.letter(verdict)}</b> ${verdict.meaning()}</span> @endfor</p>
  <div class="grids">@for(Grid grid : page.grids())@template.index.grid(grid = grid, links = page.links())@endfor</div>
</section>
@if(!page.shrunk().isEmpty())
<section id="shrunk">
  <h2>Smallest failing inputs</h2>
  <div data-long>@template.index.shrunk(all = page.shrunk())</div>
</section>
@endif
@if(!page.failures().items().isEmpty())@template.index.failures(list = page.failures(), sources = page.sources(), links = page.links())@endif
@if(!page.changes().withCards().isEmpty())@template.index.changedCases(rows = page.changes().withCards(), sources = page.sources())@endif
@if(!page.plots().isEmpty())
<section id="times">
  <h2>Times <span class="soft">a dot is the CPU time of a test; point at it for its name</span></h2>
  @for(TimePlot plot : page.plots())@template.index.times(plot = plot)@endfor
</section>
@endif
@if(page.trend().size() > 1)@template.index.trend(page = page)@endif
<p id="files" class="files soft">The whole results: @for(String file : page.files())<a href="${file}">${file}</a> @endfor</p>
</main>
@template.index.listings(sources = page.sources())
$unsafe{"<script>" + Pages.asset("report.js") + Pages.asset("decisions.js") + "</script>"}
</body>
</html>
