// npm runs this on installing, packing and linking, and for `npx planhold` in a checkout, where a server may be running.
import { build } from './setup.mjs';

build();
