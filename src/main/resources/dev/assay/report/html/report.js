const filter = document.getElementById('filter');
const failing = document.getElementById('failing');

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const item of document.querySelectorAll('[data-find]')) {
    const text = item.dataset.find.toLowerCase();
    item.hidden = !words.every(word => text.includes(word)) || (failing.checked && 'passing' in item.dataset);
  }
}

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) {
    target.hidden = false;
    target.open = true;
    target.scrollIntoView();
    target.firstElementChild.focus();
  }
}

// Titles are made on demand, since a large grid has tens of thousands of cells.
function describeCell(event) {
  const cell = event.target.closest('.grid tbody td:not(.score, .reason)');
  if (cell && !cell.title) {
    const file = cell.closest('table').tHead.rows[0].cells[cell.cellIndex].title;
    cell.title = `${cell.parentElement.cells[0].title}, ${file}: ${cell.className}`;
    cell.firstElementChild?.setAttribute('aria-label', cell.title);
  }
}

filter.addEventListener('input', applyFilter);
failing.addEventListener('change', applyFilter);
addEventListener('hashchange', openTarget);
addEventListener('mouseover', describeCell);
addEventListener('focusin', describeCell);
addEventListener('keydown', event => {
  if (event.key === '/' && event.target !== filter) {
    event.preventDefault();
    filter.focus();
  }
});
openTarget();
