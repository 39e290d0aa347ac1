@import dev.assay.report.html.Pages
@param String title
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
$unsafe{"<style>" + Pages.asset("report.css") + "</style>"}
