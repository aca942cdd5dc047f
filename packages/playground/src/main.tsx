import { render } from "preact";
import logo from "./logo.svg";
import { App } from "./ui/app";
import "./style/theme.css";
import "./style/widgets.css";
import "./style/layout.css";
import "./style/panes.css";
import "./style/editor.css";

// Vite would make a second file of an icon that the HTML names.
document.querySelector("link[rel=icon]")?.setAttribute("href", logo);
render(<App />, document.getElementById("app") as HTMLElement);
