// Adds a seat to the report form without a trip to the server, which would lose a chosen picture.

const adder = /** @type {HTMLButtonElement | null} */ (document.querySelector("button[data-most-seats]"));
const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("blank-seat"));

adder?.addEventListener("click", (event) => {
  event.preventDefault();
  const count = document.querySelectorAll(".draft-seat").length;
  // The template is a first seat.
  blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("seats[0]", `seats[${count}]`));
  const added = /** @type {HTMLElement} */ (blank.previousElementSibling);
  for (const number of added.querySelectorAll(".seat-number")) number.textContent = String(count + 1);
  /** @type {HTMLElement} */ (added.querySelector("input[list]")).focus();
  adder.hidden = count + 1 >= Number(adder.dataset.mostSeats);
});
