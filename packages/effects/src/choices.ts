/** Past this many tries of one command, a variable with several values is unknown. */
const MAX_TRIES = 64;

interface Round {
  /** Each choice of the try, in the order in which they come up. */
  made: { index: number; count: number }[];
  next: number;
  /** The same list gives the same answer throughout a try. */
  picked: Map<readonly unknown[], number> | undefined;
  triesValues: boolean;
  outer: Round | undefined;
}

/** Runs a command once for each combination of the choices that it meets. */
export class Choices {
  private round: Round | undefined;

  get triesValues(): boolean {
    return this.round?.triesValues ?? false;
  }

  /** As `pick`, but once a command has been tried too often, `unknown` stands for all the options. */
  pickValue<Option>(options: readonly Option[], unknown: () => Option): Option {
    return options.length > 1 && !this.triesValues ? unknown() : this.pick(options);
  }

  pick<Option>(options: readonly Option[]): Option {
    const { round } = this;
    if (options.length === 1 || !round) return options[0] as Option;
    for (let each: Round | undefined = round; each; each = each.outer) {
      const index = each.picked?.get(options);
      if (index !== undefined) return options[index] as Option;
    }
    const choice = round.made[round.next] ?? { index: 0, count: options.length };
    round.made[round.next++] = choice;
    const index = choice.index % options.length;
    round.picked ??= new Map();
    round.picked.set(options, index);
    return options[index] as Option;
  }

  tryEach(work: () => void): void {
    const round: Round = { made: [], next: 0, picked: undefined, triesValues: true, outer: this.round };
    this.round = round;
    try {
      for (let tries = 1; ; tries++) {
        work();
        const last = round.made.findLastIndex(({ index, count }) => index + 1 < count);
        const choice = round.made[last];
        if (!choice) return;
        choice.index++;
        round.triesValues &&= tries < MAX_TRIES;
        round.made.length = tries === MAX_TRIES ? 0 : last + 1;
        round.next = 0;
        round.picked = undefined;
      }
    } finally {
      this.round = round.outer;
    }
  }
}
