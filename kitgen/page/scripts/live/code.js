// The address to join at, as a QR code and as text to type.
import { kit } from "../core/kit.js";
import { tr } from "../core/words.js";
import { h } from "../views/dom.js";

const QUIET_MODULES = 4;

export function qrCode() {
  const [modules, path] = kit.live.qr;
  const [from, size] = [-QUIET_MODULES, modules + 2 * QUIET_MODULES];
  return h(
    "svg.qr",
    { viewBox: `${from} ${from} ${size} ${size}`, role: "img", "aria-label": tr("The QR code to join by") },
    h("rect", { x: from, y: from, width: size, height: size, fill: "#ffffff" }),
    h("path", { d: path, fill: "#000000", "shape-rendering": "crispEdges" }),
  );
}

/** An address without `http://` or the last slash, which browsers add themselves. @param {string} address */
export const toType = (address) => address.replace(/^http:\/\/|\/$/g, "");

/** The last part of the address, which is all that a tablet needs if it has joined a lesson here before. */
export const joinCode = () => toType(kit.live.join).split("/")[1];
