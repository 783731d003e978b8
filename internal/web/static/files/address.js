// Gives a stored page, such as a refusal, the address in data-address, so that what is fetched from there is up to date.

const address = document.querySelector("[data-address]")?.getAttribute("data-address");
if (address) history.replaceState(null, "", address);
