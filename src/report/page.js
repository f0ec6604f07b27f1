"use strict";

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

      const compare = (a, b) => {
        if (heading.classList.contains("text")) return sign * a.localeCompare(b);
        return isNaN(a) - isNaN(b) || sign * (a - b) || 0; // empty cells go last either way
      };
      const value = (row) => row.cells[column].dataset.value;
      const body = table.tBodies[0];
      body.append(...[...body.rows].sort((a, b) => compare(value(a), value(b))));
    });
  });
}

function makeViewer(viewer) {
  const sources = [...viewer.querySelectorAll(".source")];
  const choices = [...viewer.querySelectorAll("select")];
  const layers = viewer.querySelectorAll(".layer img");
  const [stage, wipe, zoom] = [".stage", ".wipe", ".zoom"].map((name) => viewer.querySelector(name));
  const centre = { x: 0.5, y: 0.5 }; // the point of the picture in the middle of the stage
  const scale = () => 2 ** zoom.value;

  function choose(side, index) {
    choices[side].selectedIndex = index;
    layers[side].src = sources[index].src;
  }

  function layOut() {
    const shift = (axis) => {
      centre[axis] = clamp(centre[axis], 0.5 / scale(), 1 - 0.5 / scale());
      return `${100 * (0.5 - centre[axis] * scale())}%`;
    };
    stage.style.setProperty("--view", `translate(${shift("x")}, ${shift("y")}) scale(${scale()})`);
    stage.style.setProperty("--wipe", `${wipe.value}%`);
    stage.classList.toggle("zoomed", scale() > 1);
  }

  function drag(start) {
    const box = stage.getBoundingClientRect();
    const percent = (event) => (100 * (event.clientX - box.left)) / box.width;
    const pans = scale() > 1 && (Math.abs(percent(start) - wipe.value) / 100) * box.width > 24;
    const origin = { ...centre };
    stage.setPointerCapture(start.pointerId);
    stage.onpointermove = (event) => {
      if (pans) {
        centre.x = origin.x - (event.clientX - start.clientX) / box.width / scale();
        centre.y = origin.y - (event.clientY - start.clientY) / box.height / scale();
      } else {
        wipe.value = percent(event);
      }
      layOut();
    };
    stage.onpointermove(start);
  }

  choices.forEach((choice, side) => {
    choice.append(...sources.map((source) => new Option(source.alt)));
    choice.addEventListener("change", () => choose(side, choice.selectedIndex));
  });
  for (const button of viewer.querySelectorAll(".gallery button")) {
    button.addEventListener("click", () => {
      choose(1, sources.indexOf(button.firstElementChild));
      stage.scrollIntoView({ block: "center" });
    });
  }
  stage.addEventListener("pointerdown", drag);
  stage.addEventListener("lostpointercapture", () => (stage.onpointermove = null));
  viewer.addEventListener("input", layOut);

  choose(0, 0);
  choose(1, Math.max(sources.findIndex((source) => "first" in source.dataset), 0));
  layOut();
}

document.querySelectorAll("table.sortable").forEach(makeSortable);
document.querySelectorAll(".viewer").forEach(makeViewer);
