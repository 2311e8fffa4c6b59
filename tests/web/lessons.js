// Simulated lessons, run inside a tablet's page with its own scripts. For each, the games a team until the pool is
// unbeatable. No tablet hears of a round's games until all have finished it, which is slower than a real room.
({ tablets, lessons, seed }) => {
  const { liveChallenge } = modules["live/challenge"];
  const { boards } = modules["core/kit"];
  const { enter, NEW_GAME } = modules["core/game"];
  const { after, ORIGIN } = modules["core/machine"];
  const { isUnbeatable, machinesEntry } = modules["core/odds"];
  const { pooled } = modules["core/pooling"];
  let last = seed;
  Math.random = () => {
    last = (last * 48271) % 2147483647;
    return last / 2147483647;
  };

  function afterGame(own, pool, team) {
    let game = NEW_GAME;
    while (!game.winner) {
      const { humansTurn, moves, liked } = boards[game.board];
      const casual = () => moves[liked.casual[Math.floor(Math.random() * liked.casual.length)]];
      game = enter(game, humansTurn ? liveChallenge(own, pool, team, game.board) || casual() : machinesEntry(own, game));
    }
    return after(own, { winner: game.winner, moves: game.entries.join(" ") });
  }

  return Array.from({ length: lessons }, () => {
    let teams = Array(tablets).fill(ORIGIN);
    let rounds = 0;
    for (let pool = ORIGIN; !isUnbeatable(pool) && rounds < 100; pool = pooled(teams), rounds++)
      teams = teams.map((own, place) => afterGame(own, pool, place + 1));
    return rounds;
  });
};
