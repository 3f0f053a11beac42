// Instead of animating dice, this writes down the faces that this user would have seen.
const CHANNEL = "module.dice-so-nice";
const facesOf = (rolls) => rolls.flatMap((roll) => roll.dice.flatMap((die) => die.results.map(({ result }) => result)));

Hooks.once("ready", () => {
  const shown = [];
  game.dice3d = {
    shown,
    isEnabled: () => true,
    waitFor3DAnimationByMessageID: async () => true,
    async showForRoll(roll, _user, synchronize = false, whisper = null, blind = false) {
      const recipients = whisper?.length ? whisper.map((user) => user.id ?? user) : undefined;
      if (synchronize) game.socket.emit(CHANNEL, facesOf([roll]), { recipients });
      if (!blind) shown.push(facesOf([roll]));
      return !blind;
    },
  };
  game.socket.on(CHANNEL, (faces) => shown.push(faces));
  Hooks.on("createChatMessage", (message) => {
    if (!message.isContentVisible || !message.rolls[0]?.dice.length) return;
    shown.push(facesOf(message.rolls));
    Hooks.callAll("diceSoNiceRollComplete", message.id);
  });
  Hooks.callAll("diceSoNiceReady", game.dice3d);
});
