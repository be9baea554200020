// What is wrong with a game's advice for each action of a prompt, as a list of sentences.

async (table) => {
  await (await import("/static/web/words.js")).loadWords();
  const { loadCoach, loadTable } = await import("/static/web/game-client/load.js");
  const game = await loadTable(table.game);
  const advice = await loadCoach(table.game);
  const { view, prompt } = table;
  const draw = (choice) =>
    game.draw({
      view,
      prompt,
      choice,
      near: table.seat,
      size: { width: 360, height: 480 },
      names: table.players.map(({ kind }) => kind),
      nameTag: (seat, box) => ({ key: `name-tag:${seat}`, box }),
    });
  const drawn = new Set(draw(undefined).items.map(({ key }) => key));

  return prompt.actions.flatMap((action) => {
    const keys = advice.keysOf(action, view);
    const { text } = advice.describe(action, view);
    const choice = advice.choiceFor(action, view, prompt);
    const { items, buttons } = draw(choice);
    const chosen = items.filter(({ marks }) => marks?.chosen).map(({ key }) => key);
    const faults = [
      /undefined|null|[{}]/.test(text) && `reads as ${text}`,
      keys.length === 0 && action !== "pass" && "marks nothing",
      ...keys.map((key) => !drawn.has(key) && !view.layout?.from_hand && `marks ${key}, not there`),
      ...chosen.map((key) => choice && !keys.includes(key) && `picks ${key}, and does not mark it`),
      !buttons.some((button) => button.action === action && !button.dimmed) && "has no button",
    ];
    return faults.filter(Boolean).map((fault) => `${action} ${fault}`);
  });
};
