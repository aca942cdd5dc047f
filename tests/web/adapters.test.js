// Draws with each adapter in its real engine, and compares the pixels. The files share one page, which is slow to open.

import "./adapters/every-adapter.js";
import "./adapters/webgl.js";
import "./adapters/three.js";
import "./adapters/pixi.js";
import "./adapters/skia.js";
