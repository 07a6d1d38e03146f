// Hold styles and scripts to the browsers that docs/browsers.md names. Run `make check-browsers`.
import css from "@eslint/css";
import compat from "@mdn/browser-compat-data" with { type: "json" };
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";

const OLDEST = { safari_ios: 15.4, chrome_android: 97, firefox_android: 96, samsunginternet_android: 17 };
// What every browser had by the end of this year is in all of those. Anything later is refused,
// unless it is inside @supports or is listed here.
const BASELINE = 2021;

const STYLES = {
  available: BASELINE,
  allowProperties: [
    // The oldest browsers have these.
    "accent-color", "appearance", "color-scheme", "contain", "outline", "paint-order", "text-decoration-skip-ink",
    // These have older spellings beside them.
    "color-adjust", "print-color-adjust", "user-select",
    // Nothing depends on it.
    "resize",
  ],
  allowPropertyValues: { "overflow-wrap": ["anywhere"] },
  // Without it, a printed notebook has the browser's margins.
  allowAtRules: ["page"],
  // has-selector.js stands in for :has(), and older-browsers.js for a dialog and its backdrop.
  allowSelectors: ["backdrop", "focus-visible", "has"],
};

// What the rule above does not look at.
const STYLE_SYNTAX = [
  { selector: "Rule Rule, Rule Atrule", message: "Nesting needs iOS 16.5." },
  { selector: "FeatureRange", message: "Ranges need iOS 16.4. Write min-width or max-width." },
  {
    selector: String.raw`Raw[value=/(?<![\w-])(?!(calc|clamp|max|min|rgb|var)\()[\w-]+\(|\d([dls]v|cq)[a-z]/]:not(Atrule[name=supports] Raw)`,
    message: "A custom property or a fallback may use only calc, clamp, max, min, rgb and var, and no new unit.",
  },
  {
    selector: "PseudoClassSelector[name=has]:has(Combinator[name='~'], Combinator:first-child ~ Combinator)",
    message: "has-selector.js cannot read this.",
  },
];

// Scripts test for these before using them, or the oldest browsers have the part that is used.
const FEATURES = ["badging", "dialog", "execcommand", "form", "notifications", "print", "push", "screen-wake-lock", "share", "vibration", "web-audio"];
const MEMBERS = ["execCommand", "exponentialRampToValueAtTime", "setAppBadge", "vibrate", "wakeLock"];
const HTMX_TESTS_FOR = ["moveBefore", "parseHTMLUnsafe", "startViewTransition"];

const SCRIPT_SYNTAX = [
  {
    selector: "NewExpression[callee.name=FormData][arguments.length=2]",
    message: "Before iOS 16.4 the submitter is ignored. Add its name and value yourself.",
  },
  {
    selector: String.raw`StaticBlock, Literal[regex.pattern=/\(\?<[=!]/], Literal[regex.flags=/v/]`,
    message: "iOS 15.4 cannot parse this, and would run none of the script.",
  },
];

// The Baseline rule knows a member only where it can infer the object's type. These are refused by name.
const EVERYDAY = /^(Array|String|Object|Promise|Map|Set|RegExp|Node|Document|Element|HTML(Form|Input|Select|Button)?Element|Navigator|AbortSignal|URL|URLSearchParams)$/;

function isSupported({ __compat: { support } }) {
  const since = (entry, oldest) => !entry.flags && !entry.prefix && parseFloat(`${entry.version_added}`.replace("≤", "")) <= oldest;
  return Object.entries(OLDEST).every(([browser, oldest]) => [support[browser]].flat().some((entry) => since(entry, oldest)));
}

function newMembers(allowed) {
  const members = Object.entries({ ...compat.api, ...compat.javascript.builtins }).flatMap(([owner, all]) =>
    Object.entries(all).filter(([, member]) => member.__compat).map(([key, member]) => ({ owner, name: key.replace("_static", ""), member })));
  // A name that some other object has long had could be either.
  const old = new Set([...allowed, ...members.filter(({ member }) => isSupported(member)).map(({ name }) => name)]);
  const names = new Set(members.filter(({ owner, name }) => EVERYDAY.test(owner) && !old.has(name)).map(({ name }) => name));
  return [...names].map((property) => ({ property, message: "A supported browser lacks it." }));
}

function scripts({ preset, features = [], members = [] }) {
  return {
    "baseline/use-baseline": ["error", {
      available: BASELINE,
      ignoreFeatures: [...FEATURES, ...features],
      includeWebApis: { preset },
      includeJsBuiltins: { preset },
    }],
    "no-restricted-properties": ["error", ...newMembers([...MEMBERS, ...members])],
    "no-restricted-syntax": ["error", ...SCRIPT_SYNTAX],
  };
}

export default [
  { plugins: { baseline, css }, linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["static/**/*.css"],
    language: "css/css",
    rules: { "css/use-baseline": ["error", STYLES], "no-restricted-syntax": ["error", ...STYLE_SYNTAX] },
  },
  {
    files: ["static/**/*.js"],
    languageOptions: {
      parser,
      sourceType: "script",
      // Where CI=true, the parser would otherwise read the file on disk in place of a test's text.
      parserOptions: { project: "jsconfig.json", disallowAutomaticSingleRunInference: true },
    },
    rules: scripts({ preset: "type-aware" }),
  },
  { files: ["**/service_worker.js"], rules: scripts({ preset: "safe" }) },
  {
    files: ["**/htmx-2.js"],
    linterOptions: { reportUnusedDisableDirectives: "off" },
    rules: scripts({ preset: "safe", features: ["parse-html-unsafe", "view-transitions"], members: HTMX_TESTS_FOR }),
  },
];
