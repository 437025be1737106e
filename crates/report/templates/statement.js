// A button that copies each whole sample, and each other block of code in a statement.
for (const block of document.querySelectorAll("[data-copy] pre:not(.cut pre)")) {
  const words = block.closest("[data-copy]").dataset;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: words.copy });
  const frame = Object.assign(document.createElement("div"), { className: "copyable" });
  block.replaceWith(frame);
  frame.append(block, button);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent);
    } catch {
      // A page that came over plain HTTP has no clipboard. If this fails too, the text is selected.
      getSelection().selectAllChildren(block);
      const put = (event) => (event.clipboardData.setData("text/plain", block.textContent), event.preventDefault());
      document.addEventListener("copy", put);
      const isCopied = document.execCommand("copy");
      document.removeEventListener("copy", put);
      if (!isCopied) return;
    }
    button.textContent = words.copied;
    setTimeout(() => (button.textContent = words.copy), 2000);
  });
}
