// The module that referee/tab/build.py writes.

declare const site: {
  files: Record<string, { url: string; size: number }>;
  python: object;
  words: Record<string, Record<string, string>>;
};
export default site;
