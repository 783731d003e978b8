// Gives a page that answered a form the address in data-address, so that reloading it sends nothing again.

const address = document.querySelector("[data-address]")?.getAttribute("data-address");
if (address) history.replaceState(null, "", address);
