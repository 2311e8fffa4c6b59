/(?<=a)b/;
new RegExp("(?<!a)b");
/a/d;
/a/v;
await 1;
class Block { static {} }
class Hidden { #method() {} }
class Brand { #a; has(b) { return #a in b; } }
[1].at(-1);
"a".split("").findLast(Boolean);
"a".split("").toSorted();
JSON.parse("[]").at(0);
new Set().union(new Set());
new Map().keys().map(String);
Object.hasOwn({}, "a");
Object.groupBy([], String);
new Error("a", { cause: 1 });
new Intl.NumberFormat().formatRange(1, 2);
structuredClone(1);
window.structuredClone(1);
requestIdleCallback(String);
crypto.randomUUID();
const { randomUUID } = crypto;
new BroadcastChannel("a");
URL.canParse("a");
document.createElement("dialog").showModal();
document.querySelector("form")?.requestSubmit();
document.body.inert = true;
document.body.checkVisibility();
document.body.style.aspectRatio = "1";
document.body.addEventListener("scrollend", String);
