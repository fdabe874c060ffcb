import { render } from "preact";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/parts.css";
import "./styles/shell.css";
import "./styles/list.css";
import "./styles/letter.css";
import "./styles/case.css";
import "./styles/patient.css";
import "./styles/timeline.css";
import "./styles/ask.css";
import "./styles/comorbidities.css";
import "./styles/table-dialog.css";
import "./styles/own-fields.css";

// A held Enter would press the button that has the focus over and over.
addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault(), true);

// The second click of a double click would hit whatever button has taken the place of the first.
addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element && event.target.closest("button:not(.repeatable)");
    if (!button || event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

render(<App />, document.body);
