// Runs before anything is painted, so that the words in index.html show on the home page alone, in the reader's
// language and theme.
{
  /**
   * @param {string} name
   * @returns {string | null}
   */
  const preference = (name) => {
    try {
      return localStorage.getItem(`vitalscope 1 ${name}`);
    } catch {
      return null;
    }
  };
  const root = document.documentElement;
  root.lang = (preference("language") ?? navigator.language).startsWith("zh") ? "zh-Hans" : "en";
  root.dataset.theme = preference("theme") ?? "";
  root.dataset.start = /^#?\/?(\?|$)/.test(location.hash) ? "home" : "elsewhere";
}
