// Crazy Eights on boardgame.io, in memory, for online.py. `server` hosts it; `clients PORT MATCHES` plays.

const { createInterface } = require("node:readline");
const { Client, LobbyClient } = require("boardgame.io/client");
const { PlayerView } = require("boardgame.io/core");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Server } = require("boardgame.io/server");

const DECK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => ({ rank, suit })));
const fits = (G, card) => card.suit === G.suit || card.rank === G.rank || card.rank === "8";

function deal(random) {
  const stock = random.Shuffle(DECK);
  const [top, players] = [stock.pop(), { 0: stock.splice(0, 7), 1: stock.splice(0, 7) }];
  return { secret: stock, players, held: [7, 7], stock: stock.length, pile: [top], ...top, draws: 0, passes: 0, asked: false };
}

function endTurn({ G, playerID, events }) {
  G.draws = 0;
  if (!G.players[playerID].length || G.passes > 2) events.endGame({ held: [...G.held] });
  else events.endTurn();
}

const moves = {
  play(context, index) {
    const { G, playerID } = context;
    const card = G.players[playerID][index];
    if (G.asked || !card || !fits(G, card)) return "INVALID_MOVE";
    G.pile.push(...G.players[playerID].splice(index, 1));
    G.held[playerID]--;
    Object.assign(G, { rank: card.rank, suit: card.suit, passes: 0, asked: card.rank === "8" });
    return G.asked ? undefined : endTurn(context);
  },
  name(context, suit) {
    if (!context.G.asked) return "INVALID_MOVE";
    Object.assign(context.G, { suit, asked: false });
    return endTurn(context);
  },
  draw({ G, playerID }) {
    if (G.asked || G.draws >= 5 || !G.stock) return "INVALID_MOVE";
    G.players[playerID].push(G.secret.pop());
    [G.stock, G.draws, G.held[playerID]] = [G.stock - 1, G.draws + 1, G.held[playerID] + 1];
    return undefined;
  },
  pass(context) {
    if (context.G.asked || (context.G.draws < 5 && context.G.stock)) return "INVALID_MOVE";
    context.G.passes = context.G.stock ? 0 : context.G.passes + 1;
    return endTurn(context);
  },
};

const game = {
  name: "eights",
  setup: ({ random }) => deal(random),
  moves: Object.fromEntries(Object.entries(moves).map(([name, move]) => [name, { move, client: false }])),
  playerView: PlayerView.STRIP_SECRETS,
  disableUndo: true,
};

async function changed(client, is) {
  while (!(client.getState() && is(client.getState()))) await new Promise((resolve) => (client.wake = resolve));
}

async function table(server) {
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch("eights", { numPlayers: 2 });
  const clients = [];
  for (const playerID of "01") {
    const { playerCredentials: credentials } = await lobby.joinMatch("eights", matchID, { playerID, playerName: playerID });
    const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
    const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
    client.subscribe(() => client.wake?.());
    client.start();
    await changed(client, () => true);
    clients.push(client);
  }
  return clients;
}

/** As its manual has it: each player asks to play again, joins the next match, and keeps their socket. */
async function rematch(server, clients) {
  const lobby = new LobbyClient({ server });
  for (const client of clients) {
    const { matchID, playerID, credentials } = client;
    const { nextMatchID } = await lobby.playAgain("eights", matchID, { playerID, credentials });
    const { playerCredentials } = await lobby.joinMatch("eights", nextMatchID, { playerID, playerName: playerID });
    client.credentials = client.transport.credentials = playerCredentials;
    client.updateMatchID(nextMatchID);
    await changed(client, (state) => !state.ctx.gameover);
  }
}

async function move(server, clients) {
  if (clients[0].getState().ctx.gameover) await rematch(server, clients);
  const mover = clients[clients[0].getState().ctx.currentPlayer];
  const { G, _stateID: before } = mover.getState();
  const plays = G.players[mover.playerID].flatMap((card, index) => (fits(G, card) ? [["play", index]] : []));
  const legal = G.asked ? [..."CDHS"].map((suit) => ["name", suit]) : [...plays, [G.draws < 5 && G.stock ? "draw" : "pass"]];
  const [name, detail] = legal[Math.floor(Math.random() * legal.length)];
  mover.moves[name](detail);
  await Promise.all(clients.map((client) => changed(client, (state) => state._stateID > before)));
}

/** Each line that it reads asks for so many moves at each table, so many seconds apart. */
async function play(port, count) {
  const [tables, server] = [[], `http://127.0.0.1:${port}`];
  while (tables.length < count) tables.push(await table(server));
  console.log("ready");
  for await (const line of createInterface({ input: process.stdin })) {
    const [each, gap] = line.split(" ").map(Number);
    const began = performance.now();
    await Promise.all(tables.map(async (clients, index) => {
      for (let made = 0; made < each; made++) {
        const wait = began + 1000 * gap * (made + index / count) - performance.now();
        if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
        await move(server, clients);
      }
    }));
    console.log("done");
  }
  process.exit();
}

async function host() {
  const { appServer } = await Server({ games: [game], origins: false }).run({ port: { host: "127.0.0.1", port: 0 } });
  console.log(appServer.address().port);
}

if (process.argv[2] === "server") host();
else play(process.argv[3], Number(process.argv[4]));
