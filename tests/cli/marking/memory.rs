//! Ways of writing Memory that must neither be faulted nor hide a fault.

use serde_json::Value;

use super::{broken_rules, rules_where, source};
use crate::Folder;

/// A text of `memory_retries.py`, and what replaces it.
type Edit<'a> = (&'a str, &'a str);

const ROW: &str = r#"print(" ".join(cells[4 * row : 4 * row + 4]))"#;
const READ: &str = r#"r, c = map(int, input("Row and column: ").split())"#;
const RETRY: &str = "    while card < 0 or card in up:\n";
const WARN: &str = "        print(\"You cannot pick that one.\")\n";
const PICK: &str = "        a = pick(up)\n        b = pick(up | {a})\n";
const SHOW_BOTH: &str = "        show(cards, up | {a, b})\n";
const CLEAR: &str = "        print(\"\\n\" * 30)\n";
const START: &str = "\ngame()\n";
const NO_SHUFFLE: Edit<'_> = ("random.shuffle(cards)", "pass");

fn edited(edits: &[Edit<'_>]) -> String {
    let mut program = source("memory", "memory_retries.py");
    for (from, to) in edits {
        assert_eq!(program.matches(from).count(), 1, "{from}");
        program = program.replace(from, to);
    }
    program
}

/// Each case is a program and the rules that it breaks. With none, it must pass every rule.
fn assert_broken_rules(cases: &[(String, &[&str])]) {
    let folder = Folder::new();
    for (index, (program, _)) in cases.iter().enumerate() {
        folder.hand_in(&format!("class/case-{index:02}/cards.py"), program);
    }
    let (_, students) = folder.mark("memory --class class");
    assert_eq!(students.len(), cases.len());
    let mut wrong = Vec::new();
    for (marks, (_, rules)) in students.iter().zip(cases) {
        if broken_rules(marks) != *rules || (rules.is_empty() && marks["verdict"] != "pass") {
            let all = marks["rules"].as_array().expect("rules").iter();
            let first = all.filter(|rule| rule["verdict"] != "pass").take(3);
            let first: Vec<_> = first.map(Value::to_string).collect();
            wrong.push(format!("{}: {first:?}", marks["student"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn assert_all_pass(programs: impl IntoIterator<Item = String>) {
    let cases: Vec<(_, &[&str])> = programs.into_iter().map(|it| (it, &[][..])).collect();
    assert_broken_rules(&cases);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_table_is_read_however_it_is_drawn() {
    // The heading, the text before a row, a back, a face, and the text between and after the cards.
    let looks = [
        ["", "", "#", " {}", "", ""],
        ["", "", "*", "{}", "", ""],
        ["  1234", "{n} ", "#", " {}", "", ""],
        ["Menu", "", ".", "{}", "", ""],
        ["", "", "* ", "{}", "", ""],
        ["", "", "##", " {}", "", ""],
        ["----", "", "X", "{}", "", ""],
        ["  1 2 3 4", "", "X", "{}", " ", r"\n"],
        [r"    1 2 3 4\n  ---------", "{n} | ", "?", "{}", " ", " |"],
        ["   c1 c2 c3 c4", "r{n}  ", "#", "{}", "  ", ""],
        [
            "+---+---+---+---+",
            "| ",
            "-",
            "{}",
            " | ",
            r" |\n+---+---+---+---+",
        ],
        [
            "--- --- --- ---",
            " ",
            "*",
            "{}",
            "   ",
            r"\n--- --- --- ---",
        ],
        [
            "+ - + - + - + - +",
            "| ",
            "*",
            "{}",
            " | ",
            r" |\n+ - + - + - + - +",
        ],
        ["- - - -", "", "*", "{}", " ", ""],
        ["", "Row {n}: ", "[*]", "[{}]", "", ""],
        ["", "(y) | {n} ", "*", "{}", " ", " |"],
        ["", r"_________\n ", "| |", "|{}|", "  ", ""],
        ["", "{n} |", "  ", " {}", "|", "|"],
        [
            "",
            r"│   │   │   │   │\n│ ",
            "■",
            "{}",
            " │ ",
            r" │\n├───┼───┼───┼───┤",
        ],
        ["", "{n} - ", r"\x1b[31m0\x1b[0m", "{}", " ", r"\r"],
        ["", "{n} ", "?", "{}", " ! ", " {n}"],
        ["", "| ", "hidden", "card-{}", " | ", " |"],
        ["Try it, go on", "", "?", "1{}", " ", ""],
        ["X 1 2 3 4", "{n} ", "?", "{}", " ", ""],
    ];
    assert_all_pass(looks.map(|[heading, before, back, face, between, after]| {
        let cells = format!(
            "print('{heading}')\n    cells = ['{face}'.format(cards[i]) if i in up else '{back}'"
        );
        let row = format!(
            "n = row + 1; print(f'{before}' + '{between}'.join(cells[4 * row : 4 * n]) + f'{after}')"
        );
        edited(&[(r#"cells = [str(cards[i]) if i in up else "?""#, &cells), (ROW, &row)])
    }));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn tables_with_nothing_between_them_are_told_apart() {
    let no_clearing = (CLEAR, "");
    let packed = (r#"" ".join"#, r#""".join"#);
    let heading = ("    for row in", "    print('1 2 3 4')\n    for row in");
    assert_all_pass([
        edited(&[no_clearing]),
        edited(&[no_clearing, NO_SHUFFLE]),
        edited(&[no_clearing, packed]),
        edited(&[no_clearing, heading]),
        edited(&[no_clearing, heading, NO_SHUFFLE]),
    ]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_position_is_typed_as_the_program_wants_it() {
    let numbered = (
        r#"str(cards[i]) if i in up else "?""#,
        "chr(64 + cards[i]) if i in up else str(i + 1)",
    );
    let by_number = (READ, "r, c = divmod(int(input('Card: ')) + 3, 4); c += 1");
    let reads = [
        "r, c = map(int, input('Wo (Zeile/Spalte)? ').split('/'))",
        "r, c = map(int, input('> ').strip('()').split(';'))",
        "c, r = map(int, input('Column, row: ').split(','))",
        "r, c = [int(it) + 1 for it in input()]",
        "letter, c = input('Card: '); r, c = 'ABCD'.index(letter) + 1, int(c)",
        "letter, r = input('Square: '); c, r = 'abcd'.index(letter) + 1, int(r)",
        "r = int(input('Fila: ')); c = int(input('Columna: '))",
    ];
    let programs = reads.map(|read| edited(&[(READ, read)])).into_iter();
    assert_all_pass(programs.chain([edited(&[by_number]), edited(&[by_number, numbered])]));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn questions_between_moves_are_answered_so_that_the_same_game_goes_on() {
    let again = (
        START,
        "\ndef yes(question, words='yn'):\n while (it := input(question)) not in list(words): print('Eh?')\n \
         return it == words[0]\nturns = []\ngame()\nwhile yes('Another game? y/n '): game()\n",
    );
    let questions = [
        "if len(up) < 16 and yes('Quit now? Y/N '.lower()): return",
        "if not yes('Go on? '): return",
        "if yes('Aufgeben (j/n)? ', 'jn'): return",
        "if yes('Restart? '): return game()",
        "if yes('1. Give up\\n2. Play on\\n', '12'): return",
        "input('Press Enter')\n        if yes('Stop? '): return",
        "input('Well done. Press Enter' if a in up else 'Bad luck. Press Enter')",
        "turns.append(a)\n        if len(turns) % 5 == 0 and yes('Had enough? '): return",
    ];
    let mut programs = Vec::new();
    for question in questions {
        let question = format!("{CLEAR}        {question}\n");
        programs.push(edited(&[(CLEAR, &question), again]));
        programs.push(edited(&[(CLEAR, &question), again, NO_SHUFFLE]));
    }
    programs.push(edited(&[
        ("\"Row and column: \"", "names[0] + ', your card: '"),
        (CLEAR, "        if a not in up: names.reverse()\n"),
        (START, "\nnames = ['Ann', 'Bob']\ngame()\n"),
    ]));
    assert_all_pass(programs);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_refusal_may_ask_again_for_any_part_of_the_move() {
    let each_number = (
        START,
        "\ndef number(name):\n while not 1 <= (it := int(input(name))) <= 4: print('From 1 to 4!')\n \
         return it\ngame()\n",
    );
    let both = "        a, b = ask(), ask()\n";
    let restart = "        if min(a, b) < 0 or a == b or {a, b} & up: print('No.'); continue\n";
    let one_by_one = "        while a < 0 or a in up: print('Bad first'); a = ask()\n        \
        while b < 0 or b in up | {a}: print('Bad second'); b = ask()\n";
    let shows_first = "        a = pick(up)\n        show(cards, up | {a})\n        b = ask()\n";
    assert_all_pass([
        edited(&[
            (READ, "r, c = number('Row: '), number('Column: ')"),
            each_number,
        ]),
        edited(&[(PICK, &format!("{both}{restart}"))]),
        edited(&[(PICK, &format!("{both}{one_by_one}"))]),
        edited(&[(PICK, &format!("{shows_first}{restart}"))]),
        edited(&[(PICK, &format!("{shows_first}{one_by_one}"))]),
        edited(&[(WARN, "        input('Not that one. Press Enter.')\n")]),
        edited(&[(WARN, "        print('Bad!'); time.sleep(2)\n")]),
        edited(&[
            (WARN, "        print('Try again')\n"),
            ("time.sleep(2)", "time.sleep(2); print('Try again')"),
        ]),
        edited(&[(
            "    except ValueError",
            "        if r == 0: raise SystemExit\n    except ValueError",
        )]),
    ]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn every_bad_try_must_be_refused_with_a_warning_and_change_nothing() {
    let (outside, face_up, same) = ("refuses-outside", "refuses-face-up", "refuses-same-card");
    let retry = |first: &str, second: &str| {
        let loops = format!("    {first}: print('No!'); card = ask()\n    {second}:\n");
        edited(&[(RETRY, &loops)])
    };
    let same_card = |check: &str| {
        edited(&[(
            PICK,
            &format!("        a, b = pick(up), pick(up)\n        {check}\n"),
        )])
    };
    assert_broken_rules(&[
        (
            same_card("if a == b: print('Two cards!'); b = pick(up)"),
            &[same],
        ),
        (
            same_card("for _ in 'ab':\n         if a == b: print('Two cards!'); b = pick(up)"),
            &[same],
        ),
        (same_card("if a == b: continue"), &[same]),
        (
            same_card("if a == b: print('Two cards!'); show(cards, up | {a}); continue"),
            &[same],
        ),
        (
            same_card("if a == b: print('Two cards!'); up.add(a); continue"),
            &[same],
        ),
        (
            edited(&[(RETRY, "    if card < 0 or card in up:\n")]),
            &[outside, face_up, same],
        ),
        (edited(&[(WARN, "")]), &[outside, face_up, same]),
        (retry("while card < 0", "while card in up"), &[outside]),
        (
            retry("while card in up", "while card < 0"),
            &[face_up, same],
        ),
        (
            edited(&[(WARN, &format!("{WARN}        up.discard(card)\n"))]),
            &[face_up, same],
        ),
    ]);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn faults_in_legal_moves_are_named_and_two_are_both_named() {
    let no_pause = ("time.sleep(2)", "pass");
    let in_line = format!(
        "        if a // 4 == b // 4 or a % 4 == b % 4: print('No.'); continue\n{SHOW_BOTH}"
    );
    let quit = format!("{CLEAR}        if input('Quit? y/n ') != 'n': return\n");
    let marks = (
        "        show(cards, up)\n",
        "        show(['-'] * 16, up)\n",
    );
    assert_broken_rules(&[
        (edited(&[(SHOW_BOTH, &in_line)]), &["coordinates"]),
        (edited(&[marks]), &["match-stays"]),
        (
            edited(&[("time.sleep(2)", "input('Press Enter')")]),
            &["shows-two-seconds"],
        ),
        (
            edited(&[(CLEAR, &quit), ("up |= {a, b}", "up = {a, b}")]),
            &["match-stays"],
        ),
        (edited(&[(CLEAR, &quit), ("< 16:", "< 17:")]), &["ends"]),
        (edited(&[(SHOW_BOTH, ""), no_pause]), &["shows-two-seconds"]),
        (
            edited(&[no_pause, ("up | {a})", "up)")]),
            &["refuses-same-card", "shows-two-seconds"],
        ),
        (
            edited(&[
                ("time.sleep(2)", "time.sleep(2); up.add(b)"),
                (
                    RETRY,
                    "    while card < 0: print('No!'); card = ask()\n    while card in up:\n",
                ),
            ]),
            &["refuses-outside", "mismatch-hides"],
        ),
    ]);
}

fn state(folder: &Folder, interface: &str) {
    let exercise = include_str!("../../../src/grading/builtin/memory/exercise.toml");
    folder.write(
        "cards.toml",
        format!("{exercise}\n[interface]\n{interface}\n"),
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_stated_interface_is_followed_and_never_guessed() {
    let folder = Folder::new();
    let secret = edited(&[
        (
            START,
            "\nwhile input('Password: ') != 'sesame': pass\ngame()\n",
        ),
        (
            READ,
            "c, r = map(int, input('> ').removeprefix('flip ').split(' by '))",
        ),
        ("sleep(2)", "sleep(5)"),
    ]);
    folder.write("secret.py", secret);
    folder.write("plain.py", edited(&[]));
    let all = "opening = ['sesame']\nposition = 'flip {column} by {row}'\ncount-from = 1\n\
        between-cards = \"\\n\"\npause-seconds = 5";
    for (interface, program, broken, said) in [
        (all, "secret.py", &[][..], "shown for 5.0 s"),
        (
            "position = '{row} {column}'",
            "plain.py",
            &[],
            "“1 2” turns up",
        ),
        (
            "position = '{row},{column}'",
            "plain.py",
            &["coordinates"],
            "states that “1,2”, “3,1”",
        ),
        (
            "position = '{column} {row}'",
            "plain.py",
            &["coordinates"],
            "states that “2 1”",
        ),
        (
            "count-from = 0",
            "plain.py",
            &["coordinates"],
            "states that “0",
        ),
        (
            "between-cards = ' '",
            "plain.py",
            &["coordinates"],
            "The exercise states",
        ),
        (
            "pause-seconds = 1",
            "plain.py",
            &["shows-two-seconds"],
            "face up for 1 s",
        ),
        (
            "opening = ['Ann']",
            "secret.py",
            &[],
            "states that the lines typed before the game are",
        ),
    ] {
        state(&folder, interface);
        let (_, students) = folder.mark(&format!("cards.toml {program}"));
        let marks = &students[0];
        assert_eq!(broken_rules(marks), broken, "{interface}: {marks}");
        assert!(marks.to_string().contains(said), "{interface}: {marks}");
        let unsure = rules_where(marks, |rule| rule["verdict"] == "unsure");
        assert_eq!(
            unsure.is_empty(),
            !said.contains("states"),
            "{interface}: {marks}"
        );
    }
}

#[test]
fn a_stated_interface_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.write("cards.py", "");
    for (interface, reason) in [
        ("position = '{row}'", "position must"),
        ("position = '{row} {col}'", "position must"),
        ("position = ''", "position must"),
        ("between-cards = \"\\n\\n\\n\\n\"", "between-cards must"),
        ("count-from = 2", "count-from must be 0 or 1"),
        ("pause-seconds = nan", "pause-seconds must"),
        ("pause-seconds = 0", "pause-seconds must"),
        ("opening = [\"a\\nb\"]", "opening must"),
        ("pause = 2", "unknown field"),
    ] {
        state(&folder, interface);
        folder.refuses("mark cards.toml cards.py", reason);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn three_cards_alike_are_found_where_only_matches_are_shown() {
    let folder = Folder::new();
    folder.write(
        "cards.py",
        "cards, up = [1, 2] * 8, set()\n\
         while len(up) < 16:\n \
         for row in range(0, 16, 4): print(*[cards[i] if i in up else '*' for i in range(row, row + 4)])\n \
         a, b, c, d = map(int, input('Two cards: ').split())\n \
         if cards[4 * a + b] == cards[4 * c + d]: up |= {4 * a + b, 4 * c + d}\n",
    );
    let (_, students) = folder.mark("memory cards.py");
    assert_eq!(
        broken_rules(&students[0]),
        ["eight-pairs"],
        "{}",
        students[0]
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn an_opening_picture_with_other_backs_is_no_fault() {
    let folder = Folder::new();
    let game = source("memory", "memory_commas.py");
    folder.write("cards.py", format!("print('# # # #\\n' * 4)\n{game}"));
    let (code, students) = folder.mark("memory cards.py");
    assert_eq!(code, 0, "{}", students[0]);
}
