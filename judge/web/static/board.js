// Joins the map, the menu of choices and the box of orders, on the pages that have them.

import { OrderBox } from "./box.js";
import { BoardMap } from "./map.js";
import { Menu } from "./menu.js";
import { describe, offerSearch } from "./places.js";
import { isSecondTap } from "./taps.js";

const form = document.querySelector("#orders");
const map = new BoardMap(document.querySelector("#map"), tapped);
const box = form && new OrderBox(form, drawn, () => menu.settle());
const menu = form && new Menu(map, form.dataset.choices, ordered, (line) => box.expect(line));
offerSearch(map, look);
document.querySelector("#choices")?.addEventListener("click", () => describe(map, null));
// A form's answer would open at the part that a link had led to, with its verdict out of sight.
for (const one of document.querySelectorAll("form:not([action])")) one.action = location.pathname + location.search;

function tapped(place) {
  if (isSecondTap()) return;
  describe(map, place);
  if (!menu?.tap(place) && place) look(place);
}

function look(place) {
  describe(map, place);
  (menu ?? map).light({ chosen: [place], near: map.places[place].near });
}

function ordered(line) {
  describe(map, null);
  box.check({ add: line });
}

function drawn(layers) {
  map.showOrders(layers);
  menu.light();
}
