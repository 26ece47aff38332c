// Brings a page's code to life. The page is whole without it.

import { highlight } from "./highlight.ts";
import { startDemos } from "./live.ts";
import { startSketches } from "./sketch.ts";

startDemos();
startSketches();
highlight();
