// Lists what makes the forms on a page hard to read. Evaluated by test_phones.py.
(root) => {
  const SMALLEST_TYPE = 9;
  const LONGEST_WORD = 20;
  // Japanese may break between any two letters.
  const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\d]+|\S/gu;
  const faults = new Set();

  const within = (inner, outer) => inner.left >= outer.left - 1.5 && inner.right <= outer.right + 1.5;
  const shows = (port, rect) => within(rect, port) && rect.top >= port.top && rect.bottom <= port.bottom;

  // A line's box is taller than its letters, so boxes may touch where letters do not.
  function overprints(one, other) {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    return across > 1 && down > Math.min(one.height, other.height) / 2;
  }

  /** Each text that is seen, with the box that should hold it and the scrolling areas around it. */
  function* texts(element, box, ports) {
    const style = getComputedStyle(element);
    const forScreenReaders = style.clipPath === "inset(50%)";
    const gone = style.display === "none" || style.visibility === "hidden";
    if (gone || forScreenReaders || element.matches("select, textarea, title, .ck-die")) return;
    const rect = element.getBoundingClientRect();
    const own = element.matches("button, td, th, .ck-frame") ? rect : box;
    // An ellipsis owns up to what it leaves out, as a scroll bar does.
    const clips = /auto|scroll/.test(style.overflowX) || style.textOverflow === "ellipsis";
    const around = clips ? [...ports, rect] : ports;
    const scale = element instanceof SVGTextElement ? Math.abs(element.getScreenCTM().a) : 1;
    for (const node of element.childNodes) {
      if (node instanceof Element) yield* texts(node, own, around);
      if (node instanceof Text) yield { node, box: own, ports: around, size: Number.parseFloat(style.fontSize) * scale };
    }
  }

  const placed = [];
  const range = new Range();
  for (const { node, box, ports, size } of texts(root, root.getBoundingClientRect(), [])) {
    const earlier = placed.length;
    for (const { 0: word, index } of node.data.matchAll(WORD)) {
      const report = (fault) =>
        faults.add(`${fault}: “${word}” in .${node.parentElement.closest("[class]").getAttribute("class")}`);
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const rects = [...range.getClientRects()].filter((rect) => rect.width > 0);
      if (!rects.length) continue;
      const first = rects[0].toJSON();
      const mayBreak = word.length > LONGEST_WORD || node.parentElement.closest("pre");
      if (rects.at(-1).top > first.top + 2 && !mayBreak) report("broken");
      if (size < SMALLEST_TYPE) report("too small");
      if (!ports.every((port) => shows(port, first))) continue;
      if (!within(first, box)) report("sticks out");
      const under = placed.find((each, place) => place < earlier && overprints(each, first));
      if (under) report(`overprints “${under.word}”`);
      placed.push({ ...first, word });
    }
  }
  if (root.scrollWidth > root.clientWidth) faults.add(`wider than the screen: ${root.scrollWidth} px`);
  return [...faults];
};
