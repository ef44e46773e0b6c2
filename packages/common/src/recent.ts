/** A map that forgets what was set longest ago. */
export class Recent<Value> extends Map<string, Value> {
  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: string, value: Value): this {
    this.delete(key);
    if (this.size >= this.capacity) this.delete(this.keys().next().value as string);
    return super.set(key, value);
  }
}
