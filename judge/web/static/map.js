// Pans and zooms the map, tells taps from drags, and lights places up.

const SVG = "http://www.w3.org/2000/svg";
const TAP_SLOP = 8, CLOSEST = 160, UNIT_REACH = 19, MARGIN = 70, LARGEST_CLOSE_UP = 1.5;
// A label is 14 of the map's pixels high, and this makes it 11 of the screen's.
const READABLE = 0.8;

export class BoardMap {
  constructor(svg, onTap) {
    this.svg = svg;
    this.places = JSON.parse(svg.dataset.places);
    const { width, height } = svg.viewBox.baseVal;
    this.whole = { width, height };
    this.home = (svg.dataset.focus ?? svg.dataset.own).split(" ").filter(Boolean);
    this.view = JSON.parse(sessionStorage.getItem(this.memory));
    // Until the player has moved the map, it goes on fitting itself to its space.
    this.isSettled = !!this.view;
    this.resize();
    if (this.home.length && !this.home.some((place) => this.shows(place))) {
      this.isSettled = false;
      this.resize();
    }
    new ResizeObserver(() => this.resize()).observe(svg.parentElement);
    this.listen(onTap);
  }

  get memory() {
    return `view ${this.svg.dataset.name} ${location.pathname.match(/(games|variants|tutorial)\/[^/]+/)?.[0]} ${!!this.svg.dataset.own}`;
  }

  // A view is its middle, and the pixels that it gives to one of the map's.
  get leastScale() {
    return Math.min(this.svg.clientWidth / this.whole.width, this.svg.clientHeight / this.whole.height);
  }

  // It fills its space, can be read, and shows as many of the player's units as fit.
  firstView() {
    const { svg, whole } = this, size = [svg.clientWidth, svg.clientHeight];
    const units = [...svg.querySelectorAll("#units > [data-place]")].map((unit) => unit.dataset.place);
    const points = (this.home.length ? this.home : units).map((place) => this.places[place].at);
    const least = Math.max(READABLE, size[0] / whole.width, size[1] / whole.height);
    if (!points.length) return { x: whole.width / 2, y: whole.height / 2, scale: least };
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const remoteness = (point) => points.reduce((sum, other) => sum + apart(point, other), 0);
    const [core] = [...points].sort((a, b) => remoteness(a) - remoteness(b));
    const scaleFor = (some, margin) => Math.min(...spans(some).map(([from, to], axis) => size[axis] / (to - from + 2 * margin)));
    const shown = points.sort((a, b) => apart(a, core) - apart(b, core))
      .reduce((some, point) => (scaleFor([...some, point], MARGIN / 2) >= least ? [...some, point] : some), [core]);
    const [x, y] = spans(shown).map(([from, to]) => (from + to) / 2);
    return { x, y, scale: Math.max(least, svg.dataset.focus ? Math.min(scaleFor(shown, MARGIN), LARGEST_CLOSE_UP) : 0) };
  }

  // The top left corner stays, so that nothing moves under a finger when the choices take more or less room.
  resize() {
    // With a height of its own, it is not laid out afresh each time that the choices try a size.
    this.svg.style.height = `${this.svg.parentElement.clientHeight}px`;
    const { clientWidth: width, clientHeight: height } = this.svg, isHeld = this.isSettled && width === this.size?.width;
    if (!this.isSettled) this.view = this.firstView();
    else if (this.size) {
      this.view.x += (width - this.size.width) / 2 / this.view.scale;
      this.view.y += (height - this.size.height) / 2 / this.view.scale;
    }
    this.size = { width, height };
    this.draw(isHeld);
  }

  // Unless it is held still, the view keeps to the map's edges.
  draw(isHeld = false) {
    const { svg, view, whole } = this;
    if (!svg.clientWidth || !svg.clientHeight) return;
    if (!isHeld) view.scale = Math.max(this.leastScale, Math.min(view.scale, svg.clientWidth / CLOSEST));
    const width = svg.clientWidth / view.scale, height = svg.clientHeight / view.scale;
    const within = (at, seen, all) => (seen >= all ? all / 2 : Math.max(seen / 2, Math.min(at, all - seen / 2)));
    if (!isHeld) Object.assign(view, { x: within(view.x, width, whole.width), y: within(view.y, height, whole.height) });
    svg.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
    if (this.isSettled) sessionStorage.setItem(this.memory, JSON.stringify(view));
  }

  // The point under `at` stays there.
  zoom(factor, at) {
    const { view } = this, box = this.svg.getBoundingClientRect(), before = view.scale;
    this.isSettled = true;
    const [dx, dy] = at ? [at.x - box.x - box.width / 2, at.y - box.y - box.height / 2] : [0, 0];
    view.scale = Math.max(this.leastScale, Math.min(before * factor, box.width / CLOSEST));
    view.x += dx / before - dx / view.scale;
    view.y += dy / before - dy / view.scale;
    this.draw();
  }

  listen(onTap) {
    const { svg } = this, fingers = new Map();
    const point = (event) => ({ x: event.clientX, y: event.clientY });
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    let tap = null;
    svg.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.isSettled = true;
      fingers.set(event.pointerId, point(event));
      tap = fingers.size === 1 ? { ...point(event), place: event.target.closest("[data-place]")?.dataset.place } : null;
      svg.setPointerCapture(event.pointerId);
    });
    svg.addEventListener("pointermove", (event) => {
      const was = fingers.get(event.pointerId), now = point(event);
      if (!was || (tap && apart(tap, now) < TAP_SLOP)) return;
      tap = null;
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      fingers.set(event.pointerId, now);
      this.view.x -= (now.x - was.x) / this.view.scale / fingers.size;
      this.view.y -= (now.y - was.y) / this.view.scale / fingers.size;
      if (other) this.zoom(apart(now, other) / (apart(was, other) || 1), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
      else this.draw();
    });
    for (const end of ["pointerup", "pointercancel"]) {
      svg.addEventListener(end, (event) => {
        fingers.delete(event.pointerId);
        if (tap && end === "pointerup" && apart(tap, point(event)) < TAP_SLOP) onTap(tap.place);
        tap = null;
      });
    }
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-100, Math.min(event.deltaY, 100)) / 400), point(event));
    }, { passive: false });
    for (const button of document.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.zoom(1 / button.dataset.zoom));
    }
  }

  // `targets` are ringed, so that they differ by more than colour. Even the smallest place can be tapped within its ring.
  light({ chosen = [], targets = [], near = [], filled = true }) {
    const outline = (place, kind) => {
      const shape = this.svg.querySelector(`#terrain [data-place="${CSS.escape(place)}"]`);
      return element("path", { d: shape.getAttribute("d"), class: kind, "data-lit": place });
    };
    const circle = (place, attributes) => {
      const [cx, cy] = this.places[place].dislodged ?? this.places[place].at;
      return element("circle", { cx, cy, r: UNIT_REACH, ...attributes });
    };
    const radius = (place) => (this.places[place].dislodged ? 23 : this.svg.querySelector(`#units > [data-place="${CSS.escape(place)}"]`) ? 18 : 8);
    this.svg.querySelector("#lit").replaceChildren(
      ...near.map((place) => outline(place, "near")),
      ...(filled ? targets : []).map((place) => outline(place, "target")),
      ...chosen.map((place) => outline(place, "chosen")),
      ...targets.map((place) => circle(place, { r: radius(place), "data-ring": place })),
    );
    this.svg.querySelector("#targets").replaceChildren(...targets.map((place) => circle(place, { "data-place": place })));
  }

  // Stands for an order's arrow until the judge has drawn it.
  sketch(from, to) {
    const [[x1, y1], [x2, y2]] = [from, to].map((place) => this.places[place].at);
    this.svg.querySelector("#targets").append(element("line", { x1, y1, x2, y2, class: "sketch" }));
  }

  showOrders(layers) {
    for (const [id, markup] of Object.entries(layers)) this.svg.getElementById(id).innerHTML = markup;
  }

  shows(place, margin = 0) {
    const [x, y] = this.places[place].at, seen = this.svg.viewBox.baseVal;
    return Math.min(x - seen.x, y - seen.y, seen.x + seen.width - x, seen.y + seen.height - y) > margin;
  }

  bringIntoView(place) {
    this.isSettled = true;
    if (this.shows(place, MARGIN) && this.view.scale >= READABLE) return;
    const [x, y] = this.places[place].at;
    this.view = { x, y, scale: Math.max(this.view.scale, READABLE) };
    this.draw();
  }
}

function spans(points) {
  return [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((at) => at[axis]))));
}

function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}
