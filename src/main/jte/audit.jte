@import dev.assay.io.Texts
@import dev.assay.model.run.AuditResult
@import dev.assay.model.run.AuditResult.Status
@import java.util.List
@param AuditResult audit
!{List<AuditResult.Bug> faults = audit.provenBugs();}
!{List<AuditResult.Bug> leads = audit.with(Status.LEAD);}
<!doctype html>
<html lang="en">
<head>
@template.head(title = "Audit of " + audit.problem())
</head>
<body>
<header>
  <h1>Audit of ${audit.problem()} <b class="tag ${audit.faults() > 0 ? "WA" : audit.unfinished().isEmpty() ? "AC" : "SKIPPED"}">${Texts.count(audit.faults(), "proven fault")}</b></h1>
  @if(!audit.unfinished().isEmpty())<p><b>${audit.incompleteness()}</b></p>@endif
  <p>${audit.conclusion()}</p>
  <p class="soft">${audit.tally()} · <a href="audit.csv">audit.csv</a></p>
</header>
<main>
@if(audit.faults() > 0)
<section id="faults">
  <h2>Faults</h2>
  @template.findings(bugs = faults, checker = audit.checkerFindings(true), open = audit.faults() <= 6)
</section>
@endif
@if(!leads.isEmpty() || !audit.checkerFindings(false).isEmpty())
<section id="leads">
  <h2>Leads <span class="soft">nothing confirms these, so a person must look</span></h2>
  @template.findings(bugs = leads, checker = audit.checkerFindings(false), open = false)
</section>
@endif
@if(!audit.timings().isEmpty())
<section id="times">
  <h2>How slow the accepted programs get</h2>
  <div class="scroll whole" tabindex="0" role="region" aria-label="Times"><table class="list">
    <thead><tr><th>Program</th><th>Time</th><th>Input</th></tr></thead>
    <tbody>
    @for(AuditResult.Timing one : audit.timings())
      <tr><th scope="row">${one.program()}</th><td>${one.describe()}</td><td>@if(one.newTest().isEmpty())${one.input()}@else<a href="${one.newTest()}.in">${one.input()}</a>@endif</td></tr>
    @endfor
    </tbody>
  </table></div>
</section>
@endif
@if(!audit.bounds().isEmpty())
<section id="bounds">
  <h2>Bounds <span class="soft">the tests reach ${audit.bounds().size() - audit.unreached().size()} of ${audit.bounds().size()} · <a href="bounds.csv">bounds.csv</a></span></h2>
  @if(!audit.unreached().isEmpty())
  <div class="scroll whole" tabindex="0" role="region" aria-label="Bounds"><table class="list">
    <thead><tr><th>Value</th><th>Not reached</th><th>The tests go to</th><th>New test</th></tr></thead>
    <tbody>
    @for(AuditResult.Limit bound : audit.unreached())
      <tr><th scope="row" title="${bound.rule()}">${bound.subject()}</th><td>${bound.side()}, ${bound.bound()}</td><td>${bound.seen()}</td><td>@if(!bound.newTest().isEmpty())<a href="${bound.newTest()}.in">${bound.newTest()}.in</a>@endif</td></tr>
    @endfor
    </tbody>
  </table></div>
  @endif
</section>
@endif
@if(!audit.confirmedTests().isEmpty())
<section id="tests">
  <h2>${Texts.count(audit.confirmedTests().size(), "new test")} <span class="soft"><code>--add</code> puts them among the problem's own</span></h2>
  <ul class="card">
    @for(AuditResult.NewTest test : audit.confirmedTests())<li><a href="${test.name()}.in">${test.name()}.in</a> <span class="soft">${test.reason()}</span></li>@endfor
  </ul>
</section>
@endif
@if(!audit.with(Status.UNPROVEN).isEmpty())
<section id="unproven">
  <h2>Survivors <span class="soft">they pass all tests, and may be right</span></h2>
  <ul class="card">
    @for(AuditResult.Bug bug : audit.with(Status.UNPROVEN))<li>${bug.title()} @if(bug.mutation() != null)<code>${bug.mutation().after()}</code>@endif</li>@endfor
  </ul>
</section>
@endif
@if(!audit.catches().alone().isEmpty())
<section id="catches">
  <h2>Tests that alone catch some bug <span class="soft"><a href="catches.csv">catches.csv</a></span></h2>
  <ul class="card">
    @for(String test : audit.catches().alone())<li><b>${test}</b> <span class="soft">${Texts.some(audit.with(Status.CAUGHT).stream().filter(bug -> bug.caughtBy().equals(List.of(test))).map(AuditResult.Bug::title).toList(), 3)}</span></li>@endfor
  </ul>
</section>
@endif
@if(!audit.remarks().isEmpty())<section id="remarks"><h2>Notes</h2><ul class="card">@for(String remark : audit.remarks())<li>${remark}</li>@endfor</ul></section>@endif
</main>
</body>
</html>
