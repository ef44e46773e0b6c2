/** Stands in a script for the recorder, or for a delete. */
export const COMMAND = "RECORD";

/** Seeded bash scripts that run nothing but builtins, bash itself and `COMMAND`, and that always end. */
export function scriptGenerator(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (options) => options[below(options.length)];
  const words = (text) => text.trim().split(/\s+/);
  const lines = (text) => text.trim().split(/\s*(?:\n|¦)\s*/);
  const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;

  // `‹name›` is replaced by one of that name's forms, and `«name»` by one in single quotes.
  const GRAMMAR = {
    var: words("v v v w w a"),
    number: words("0 1 1 2 3"),
    index: words("0 1 1 2 5 -1 i $i i+1 i++ $# ${#a[@]} k"),
    plain: words("src build lib src/a build/x ../up a.txt b.log SRC docs x,y src1:lib build/../src 1 2"),
    literal: [
      ...Array(14).fill("‹plain›"),
      ...lines(String.raw`'' ¦ "src lib" ¦ 'build, docs' ¦ ~ ¦ ~/notes ¦ s\rc ¦ $'sr\x63' ¦ $'src\nlib' ¦ $'src\0/x' ¦ ' src ' ¦ '\src'
        '*' ¦ *.txt ¦ src/* ¦ *.none ¦ {src,lib} ¦ x{1..3} ¦ {08..10} ¦ {1..7..3} ¦ v ¦ w ¦ i=1 ¦ src/ ¦ ,src`),
    ],
    pattern: words(
      String.raw`* */ /* .* *. ? s* *c src build /x .txt '*' "?" \* [a-s] [!s]* $w "$w" r b*/ [[:alpha:]]`,
    ),
    operation:
      lines(`-‹piece› ¦ :-‹piece› ¦ :-‹piece› ¦ +‹piece› ¦ :+‹piece› ¦ :=‹plain› ¦ =‹plain› ¦ :? ¦ :-"a b" c
      #‹pattern› ¦ ##‹pattern› ¦ %‹pattern› ¦ %%‹pattern› ¦ /‹pattern›/‹plain› ¦ //‹pattern›/ ¦ /#‹pattern›/‹plain› ¦ /%‹pattern›/x ¦ /r/&&
      :‹number› ¦ :‹number›:‹number› ¦ : -‹number› ¦ :0:-1 ¦ :0:\${#w} ¦ :i ¦ :i++:3 ¦ ^ ¦ ^^ ¦ , ¦ ,, ¦ ^^s ¦ @L ¦ @Q ¦ @E`),
    parameter:
      lines(`$‹var› ¦ $‹var› ¦ $‹var› ¦ \${‹var›} ¦ \${‹var›‹operation›} ¦ \${‹var›‹operation›} ¦ \${‹var›‹operation›}
      $1 ¦ $2 ¦ $@ ¦ $* ¦ $# ¦ \${1:-‹plain›} ¦ \${@:2} ¦ \${@: -1} ¦ \${*:1:2} ¦ \${@%/*} ¦ \${2+‹plain›} ¦ $i ¦ $_ ¦ $REPLY ¦ $PWD ¦ $OLDPWD
      \${a[‹index›]} ¦ \${a[‹index›]} ¦ \${a[@]} ¦ \${a[*]} ¦ \${a[@]‹operation›} ¦ \${!a[@]} ¦ \${#a[@]} ¦ \${#‹var›} ¦ \${!‹var›} ¦ \${NOPE:+‹plain›}`),
    piece: lines(`‹literal› ¦ ‹literal› ¦ ‹literal› ¦ ‹parameter› ¦ "‹parameter›" ¦ ‹parameter›`),
    word: lines(
      `‹piece› ¦ ‹piece› ¦ ‹piece› ¦ ‹piece› ¦ ‹plain›‹parameter› ¦ "‹parameter›/‹plain›" ¦ $( ‹printing›) ¦ "$( ‹printing›)" ¦ $((‹sum›))`,
    ),
    words: lines("‹word› ¦ ‹word› ‹word› ¦ ‹literal› ‹word› ‹literal› ¦ ‹plain› ‹plain›"),
    sum: lines("i+1 ¦ i=1 ¦ i++ ¦ i+=2 ¦ 1/i ¦ v ¦ v=2 ¦ i ? 1 : 2 ¦ a[0]=1 ¦ $i*2"),
    format: words(
      String.raw`%s %s '%s\n' '%s\n' %s, src/%.0s %.3s %5s %-4s/ %b %q %d %03d %c %s/%s '%*s' '\163rc' %%s`,
    ),
    prints: lines(
      String.raw`echo ‹words› ¦ echo ‹piece› ¦ echo ‹plain› ¦ echo -n ‹piece› ¦ echo -e 'src\c' lib ¦ echo -e 'a\tb\0163' ¦ printf ‹format› ‹words› ¦ pwd ¦ echo ‹plain› >&2`,
    ),
    printing:
      lines(`‹prints› ¦ ‹prints› ¦ ‹prints›; ‹prints› ¦ ‹test› && ‹prints› || ‹prints› ¦ ‹step›; ‹prints› ¦ ‹prints›; ‹step›; ‹prints› ¦ ‹call›
      { ‹prints›; ‹prints›; } 2>&1 ¦ for v in ‹words›; do ‹prints›; done ¦ ‹prints› | { ‹read›; ‹prints›; } ¦ <list ¦ <note`),
    test: lines(`true ¦ false ¦ [ -d ‹plain› ] ¦ [ -d src ] ¦ [ -e missing ] ¦ [ -n "$‹var›" ] ¦ [ -z "$v" ] ¦ [[ -n $w ]] ¦ [ $# -gt 0 ] ¦ [[ $‹var› == s* ]] ¦ [[ \${w:=lib} ]] ¦ [[ i++ -eq 0 ]] ¦ ((‹sum›))
      ! [ -d src ] ¦ ‹cd› ¦ ‹simple› ¦ ‹simple›`),
    read: lines(`read ‹var› ¦ read -r ‹var› ¦ read -r v w ¦ IFS=, read -r v w ¦ IFS= read -r v ¦ IFS=/ read -ra a ¦ read -a a ¦ read ¦ read -n 3 v ¦ read -d , v
      read -rd '' v ¦ read 'a[1]' ¦ mapfile -t a ¦ mapfile a ¦ mapfile -t -d , a ¦ readarray -t -s 1 a ¦ mapfile -t -O 1 a`),
    input: lines(
      `<<< ‹word› ¦ <<< ‹literal› ¦ < <(‹printing›) ¦ < <(printf '%s\\n' ‹words›) ¦ < missing ¦ < list ¦ < note`,
    ),
    folder: words("src build missing .. src/a missing/.. - ~ $v / ''"),
    cd: lines(
      "cd ‹folder› ¦ cd ‹folder› ¦ cd ‹folder› >/dev/null ¦ pushd ‹folder› ¦ popd ¦ pushd ¦ pushd -n src ¦ cd src lib",
    ),
    declarer: lines(
      "declare ¦ local ¦ local ¦ typeset ¦ export ¦ readonly ¦ declare -g ¦ declare -l ¦ declare -u ¦ declare -i ¦ declare -a ¦ declare -x ¦ builtin declare ¦ command export",
    ),
    jump: lines(
      "break ¦ continue ¦ break 2 ¦ continue 2 ¦ return ¦ return 1 ¦ return 0 ¦ exit ¦ exit 1 ¦ eval break",
    ),
    record: lines(
      `${COMMAND} ‹words› ¦ ${COMMAND} ‹word› ¦ ${COMMAND} $‹var› ¦ ${COMMAND} "$v" ¦ ${COMMAND} ‹parameter› ¦ ${COMMAND} "‹parameter›"`,
    ),
    simple:
      lines(`‹var›=‹word› ¦ ‹var›=‹word› ¦ ‹var›=‹plain› ¦ ‹var›=‹plain› ¦ v=‹plain› ¦ v=‹plain› ¦ ‹var›+=‹piece› ¦ v=‹piece› w=$v ¦ i=‹number›
      a=(‹words›) ¦ a+=(‹words›) ¦ a[‹index›]=‹piece› ¦ a[‹index›]+=‹plain› ¦ a=([2]=src [0]=lib) ¦ ‹record› ¦ ‹record› ¦ ‹record› ¦ ‹prints›
      ‹declarer› ‹var›=‹word› ¦ ‹declarer› ‹var› ¦ ‹declarer› v=‹plain› w=$v ¦ ‹declarer› "v+=‹plain›" ¦ ‹rare› ¦ ‹rare›
      unset ‹var› ¦ set -- ‹words› ¦ shift ¦ shift ‹number› ¦ ‹read› ‹input› ¦ ‹read› ‹input› ¦ printf -v ‹var› ‹format› ‹words› ¦ ‹cd› ¦ ‹cd›
      echo ‹plain› >note ¦ echo ‹plain› >>note ¦ ‹call› ¦ ‹call› ¦ ‹call› ¦ v=‹plain› ‹call› ¦ : ‹word› ¦ ‹jump› ¦ IFS=‹separators›`),
    separators: lines(`, ¦ / ¦ : ¦ '' ¦ ', ' ¦ $'\\n' ¦ r ¦ "$w"`),
    rare: lines(`declare -n w=v ¦ declare -A a ¦ declare -a 'a=(src lib)' ¦ unset 'a[0]' ¦ unset -f f ¦ unset IFS ¦ let ‹var›=1 i++ ¦ printf -vv %s ‹plain› ¦ export -n v ¦ export -f f
      set -e ¦ set -e ¦ set +e ¦ set -u ¦ set -a ¦ set -f ¦ set -euo pipefail ¦ set -o posix ¦ set ‹words› ¦ shopt -s lastpipe ¦ shopt -s nullglob ¦ shopt -s nocasematch
      getopts x: v -x ‹plain› ¦ v=‹plain› eval : ¦ v=‹plain› : ¦ CDPATH=src ¦ HOME=‹plain› ¦ PWD=‹plain› ¦ : {v}</dev/null ¦ exec <list ¦ declare "$w=src" ¦ read "$w" <<< lib`),
    step: lines(
      `‹simple› ¦ ‹simple› ¦ ‹simple› ¦ ‹simple› ¦ ‹simple› ¦ ‹compound› ¦ ‹compound› ¦ ‹test› && ‹simple› ¦ ‹test› || ‹simple› ¦ ‹test› && ‹jump›`,
    ),
    block: lines("‹step› ¦ ‹step›; ‹step› ¦ ‹step›; ‹step› ¦ ‹step›; ‹record›; ‹step›"),
    compound:
      lines(`if ‹test›; then ‹block›; fi ¦ if ‹test›; then ‹block›; else ‹block›; fi ¦ if ‹test›; then ‹step›; elif ‹test›; then ‹step›; fi
      ‹test› && ‹simple› || ‹simple› ¦ ‹test› || ‹test› && ‹simple› ¦ { ‹block›; } ¦ ( ‹block› ) ¦ { ‹block›; } ‹input› ¦ { ‹block›; } >/dev/null ¦ { ‹block›; } >missing/x
      for ‹var› in ‹words›; do ‹block›; done ¦ for v in ‹words›; do ‹block›; done ¦ for w; do ‹block›; done ¦ for ((n=0;n<‹number›+2;n++)); do ‹body›; done
      while ‹line›; do ‹body›; done <<< $'src\\nlib x\\nbuild,docs\\n1\\n2' ¦ printf '%s\\n' ‹words› | while ‹line›; do ‹body›; done ¦ until ‹test›; do ‹simple›; break; done
      case ‹word› in ‹pattern›) ‹block› ‹ending› src|lib) ‹step› ‹ending› *) ‹step›;; esac ¦ case $‹var› in ‹pattern›) ‹step›;; esac
      select v in ‹words›; do ‹simple›; break; done <<< ‹number› ¦ ‹prints› | ‹read› ¦ { ‹block›; } & wait ¦ eval «block» ¦ eval "v=‹parameter›" ¦ bash -c «block» _ ‹words›
      source /dev/stdin <<< «block» ¦ trap «simple» ‹signal› ¦ trap «record» EXIT ¦ ‹function› ¦ ! ‹simple›`),
    call: lines("f ‹words› ¦ f ‹words› ¦ f ¦ g ‹words›"),
    function: lines(
      "f() { ‹block›; } ¦ f() { local v=‹plain›; ‹block›; } ¦ f() { ‹prints›; ‹step›; ‹prints›; }",
    ),
    caller: ["g() { f ‹words›; ‹step›; }", 'g() { if [ $# -gt 1 ]; then shift; g "$@"; else ‹record›; fi; }'],
    body: lines("‹block› ¦ ‹record›; v=$w; w=$a; a=‹plain› ¦ ‹record›; v+=/.. ¦ ‹record›; shift"),
    line: lines("read -r v ¦ read v w ¦ IFS=, read -r w v"),
    ending: words(";; ;; ;& ;;&"),
    signal: words("EXIT ERR DEBUG RETURN INT"),
  };
  const FLAT = { step: "‹simple›", word: "‹literal›", piece: "‹plain›", test: "[ -d src ]" };
  const MAX_DEPTH = { step: 7, word: 9, piece: 11, test: 9 };

  // A function's body makes no calls but those written out above, so that no script can fork without end.
  const expand = (text, depth, inFunction) =>
    text.replace(/([‹«])(\w+)[›»]/g, (_, bracket, name) => {
      if (inFunction && name === "call") return ":";
      const form = depth > MAX_DEPTH[name] ? FLAT[name] : pick(GRAMMAR[name]);
      const made = expand(form, depth + 1, inFunction || name === "function" || name === "caller");
      return bracket === "«" ? single(made) : made;
    });

  return () => {
    const start =
      "v=‹literal›; w=‹literal›; a=(‹plain› ‹plain› ‹plain›); i=0; k=1; set -- ‹plain› ‹plain›\n‹function›\n‹caller›";
    const steps = Array.from({ length: 1 + below(4) }, () => pick(["‹step›\n", "‹step›; ", "‹compound›; "]));
    return expand(`${start}\n${steps.join("")}‹record›\n${COMMAND} ‹parameter› "$v"`, 0, false);
  };
}
