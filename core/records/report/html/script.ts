/** The page's filters. It holds no recorded text and writes no markup, and the page reads whole without it. */
export const SCRIPT = `
const form = document.querySelector("form");
const lists = [...document.querySelectorAll(".list")].map((element) => ({
  ...element.dataset,
  button: element.nextElementSibling.querySelector("button"),
  status: element.nextElementSibling.querySelector("span"),
  items: [...element.children].map((item) => ({ item, words: (item.textContent + " " + item.dataset.id).toLowerCase() })),
}));

function refresh() {
  const { text = "", project, host, has } = form ? Object.fromEntries(new FormData(form)) : {};
  const wanted = text.toLowerCase().split(/\\s+/).filter(Boolean);
  for (const list of lists) {
    let found = 0;
    for (const { item, words } of list.items) {
      const fits = wanted.every((word) => words.includes(word)) && (!project || item.dataset.project === project) &&
        (!host || item.dataset.host === host) && (!has || item.dataset.has.split(" ").includes(has));
      if (fits) found++;
      item.hidden = !fits || found > list.first;
    }
    list.button.hidden = found <= list.first;
    list.button.textContent = "Show all " + found;
    list.status.textContent = found < list.items.length ? found + " of " + list.items.length + " " + list.noun + " match." : "";
  }
}

function showAll(list) {
  list.first = list.items.length;
  refresh();
}

function reveal(id) {
  const details = document.getElementById(id);
  if (!(details instanceof HTMLDetailsElement)) return;
  if (details.parentElement.hidden) {
    form.reset();
    showAll(lists.at(-1));
  }
  details.open = true;
  details.scrollIntoView();
  details.firstElementChild.focus();
}

for (const list of lists) {
  list.button.addEventListener("click", () => {
    const shown = Number(list.first);
    showAll(list);
    const { item } = list.items.filter(({ item }) => !item.hidden)[shown];
    item.querySelector("summary, a")?.focus();
  });
}
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link?.hash.startsWith("#s-")) return;
  event.preventDefault();
  reveal(link.hash.slice(1));
});
if (form) {
  form.hidden = false;
  form.addEventListener("input", refresh);
  form.addEventListener("reset", () => setTimeout(refresh));
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && form.contains(event.target)) form.reset();
    if (event.key !== "/" || event.target === form.elements.text || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    form.elements.text.focus();
  });
}
refresh();
`;
