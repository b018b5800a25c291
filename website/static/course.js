// The quiz and the cycle. All that they can show is already in the page: see website/parts.py.
const dataOf = (part) => JSON.parse(part.querySelector("script").textContent);

for (const quiz of document.querySelectorAll(".quiz")) {
  quiz.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = new FormData(quiz).getAll("opcao").join(" ");
    quiz.querySelector("[role=status]").innerHTML = dataOf(quiz)[chosen];
  });
}

for (const cycle of document.querySelectorAll(".ciclo")) {
  const frames = dataOf(cycle);
  let current = 0;
  const show = (step) => {
    current = (step + frames.length) % frames.length;
    const [drawing, explanation] = frames[current];
    cycle.querySelector(".desenho").innerHTML = drawing;
    cycle.querySelector("[role=status]").innerHTML = explanation;
    cycle.querySelector("[data-anda='1']").textContent =
      current === frames.length - 1 ? "Recomeçar" : "Próximo";
    cycle.querySelectorAll("[data-passo]").forEach((button, at) => {
      button.classList.toggle("leve", at !== current);
    });
  };
  cycle.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.anda) show(current + Number(dataset.anda));
    if (dataset.passo) show(Number(dataset.passo));
  });
  show(0);
}

// On a phone most lines of code wrap. Each one hangs under its own indentation, which Python needs.
for (const code of document.querySelectorAll(".highlight pre")) {
  const lines = code.innerHTML.trimEnd().split("\n");
  const indents = code.textContent.split("\n").map((line) => line.search(/\S|$/));
  code.innerHTML = lines
    .map((line, at) => `<span class="linha" style="--recuo:${indents[at] + 2}ch">${line}\n</span>`)
    .join("");
}

// What may scroll sideways has to be within the keyboard's reach.
for (const wide of document.querySelectorAll(".table-wrapper, .saida")) {
  wide.tabIndex = 0;
}
