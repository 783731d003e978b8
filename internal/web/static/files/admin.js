// Conveniences of the admin pages, all of which work without them.

/**
 * Shows the address that the server will make of the name.
 * @param {HTMLInputElement} name
 * @param {HTMLInputElement} slug
 */
function suggestAddress(name, slug) {
  name.addEventListener("input", () => {
    const plain = name.value.normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase();
    slug.placeholder = (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, slug.maxLength);
  });
}

/** @param {HTMLInputElement} zone */
function suggestZones(zone) {
  zone.list?.replaceChildren(...["UTC", ...Intl.supportedValuesOf("timeZone")].map((name) => new Option("", name)));
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone.value && here !== "Etc/Unknown") zone.value = here;
}

/** @param {string} name */
function field(name) {
  const element = document.getElementById(`field-${name}`);
  return element instanceof HTMLInputElement ? element : null;
}

/**
 * Shows how far an import is, until the answer to its form replaces the page.
 * @param {HTMLElement} status
 */
function followImport(status) {
  const bar = status.querySelector("progress");
  const ask = async () => {
    const [done, total] = await fetch(status.dataset.progress ?? "").then((answer) => answer.json()).catch(() => [0, 0]);
    if (bar && total > 0) Object.assign(bar, { max: total, value: done });
    if (!status.hidden) setTimeout(ask, 500);
  };
  status.closest("form")?.addEventListener("submit", () => {
    if (status.hidden) setTimeout(ask, 500);
    status.hidden = false;
  });
  addEventListener("pagehide", () => (status.hidden = true));
}

for (const status of document.querySelectorAll("[data-progress]")) {
  if (status instanceof HTMLElement) followImport(status);
}
// What is imported is what was previewed, so a change has to be previewed first.
document.getElementById("adjust-import")?.addEventListener("change", () => {
  document.querySelector("#confirm-import button")?.setAttribute("disabled", "");
});

const [name, slug, zone] = ["name", "slug", "time_zone"].map(field);
if (name && slug) suggestAddress(name, slug);
if (zone) suggestZones(zone);

export {};
