import { render } from "preact";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/parts.css";
import "./styles/shell.css";
import "./styles/list.css";
import "./styles/letter.css";
import "./styles/case.css";

// A held Enter would press the button that has the focus over and over.
addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault(), true);

render(<App />, document.body);
