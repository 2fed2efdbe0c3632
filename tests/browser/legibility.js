// Lists what makes the forms on a page hard to read. Evaluated by test_phones.py.
(root) => {
  const SMALLEST_TYPE = 9;
  const LONGEST_WORD = 20;
  // Japanese may break between any two letters.
  const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{sc=Latin}\p{sc=Cyrillic}\d]+|[^\s]/gu;
  const faults = new Set();
  const report = (fault, { text, element }) =>
    faults.add(`${fault}: “${text}” in .${element.closest("[class]").getAttribute("class")}`);

  function* ancestors(element) {
    for (let each = element; each !== root; each = each.parentElement) yield each;
  }

  const within = (inner, outer) => inner.left >= outer.left - 1.5 && inner.right <= outer.right + 1.5;
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX);
  const isBox = (element) => element.matches("button, td, th, .ck-frame");
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("select, textarea") &&
    [...ancestors(element)].every((each) => getComputedStyle(each).clipPath !== "inset(50%)");

  function isScrolledAway(rect, element) {
    return [...ancestors(element)].filter(scrolls).some((each) => {
      const port = each.getBoundingClientRect();
      return rect.top < port.top || rect.bottom > port.bottom || !within(rect, port);
    });
  }

  function* words() {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (!isSeen(node.parentElement)) continue;
      for (const { 0: text, index } of node.data.matchAll(WORD)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + text.length);
        const rects = [...range.getClientRects()].filter((rect) => rect.width > 0);
        if (rects.length) yield { text, rects, node, element: node.parentElement };
      }
    }
  }

  function typeSize(element) {
    const scale = element instanceof SVGGraphicsElement ? Math.abs(element.getScreenCTM().a) : 1;
    return Number.parseFloat(getComputedStyle(element).fontSize) * scale;
  }

  // A line's box is taller than its letters, so boxes may touch where letters do not.
  function overprints(one, other) {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    return across > 1 && down > Math.min(one.height, other.height) / 2;
  }

  const placed = [];
  for (const word of words()) {
    const [first, last] = [word.rects[0], word.rects.at(-1)];
    if (last.top > first.top + 2 && word.text.length <= LONGEST_WORD) report("broken", word);
    if (typeSize(word.element) < SMALLEST_TYPE && !word.element.closest(".ck-die")) report("too small", word);
    if (isScrolledAway(first, word.element)) continue;
    const box = [...ancestors(word.element)].find(isBox) ?? root;
    if (!within(first, box.getBoundingClientRect())) report("sticks out", word);
    const under = placed.find((each) => each.node !== word.node && overprints(each.rects[0], first));
    if (under) report(`overprints “${under.text}”`, word);
    placed.push(word);
  }
  if (root.scrollWidth > root.clientWidth) faults.add(`wider than the screen: ${root.scrollWidth} px`);
  return [...faults];
};
