// The query's half of website/search.py: both must reduce a word alike.
{
  const portuguese = new Stemmer();
  window.Stemmer = function () {
    this.stemWord = (word) =>
      portuguese.stemWord(word.normalize("NFD").replace(/\p{M}/gu, "").replace(/oes$/, "ao"));
  };
}
