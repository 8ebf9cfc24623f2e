// Tells a browser that is too old so. It is apart from the page's script, which such a browser may not even parse.
{
  const works =
    typeof CompressionStream === "function" &&
    typeof Intl.Segmenter === "function" &&
    typeof [].toSorted === "function" &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (!works) {
    const notice = document.createElement("p");
    notice.id = "old-browser";
    notice.setAttribute("role", "alert");
    notice.style.cssText = "margin:0;padding:12px 16px;background:#fdf4dd;color:#1a1f2b;font:15px sans-serif";
    notice.textContent =
      "This browser is too old for Affinity Playground, which needs Chrome or Edge 111, Firefox 125 or Safari 16.4.";
    document.body.insertBefore(notice, document.body.firstChild);
  }
}
