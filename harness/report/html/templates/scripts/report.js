// Entry point of report.html.

import { enableCopyButtons } from "./clipboard.js";
import { loadBlock } from "./data.js";
import { Explorer } from "./explorer.js";

enableCopyButtons();
const explorerRoot = document.getElementById("explorer");
if (explorerRoot) new Explorer(explorerRoot, await loadBlock("metadata")).start();
