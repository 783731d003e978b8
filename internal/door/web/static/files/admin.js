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

const [name, slug, zone] = ["name", "slug", "time_zone"].map(field);
if (name && slug) suggestAddress(name, slug);
if (zone) suggestZones(zone);

export {};
