//! Our own solutions pass, and each change in a lab's `changes.json` breaks just its one rule.

use serde_json::Value;

use super::{broken_rules, rules_where, source};
use crate::{Folder, data};

const BONUSES: [&str; 2] = ["random-table", "trail"];

fn text<'a>(change: &'a Value, field: &str) -> &'a str {
    change[field].as_str().expect(field)
}

fn changes_of(lab: &str) -> Vec<Value> {
    serde_json::from_str(&source(lab, "changes.json")).expect("a list")
}

pub(super) fn changed(lab: &str, mistake: &str) -> (String, String) {
    let changes = changes_of(lab);
    let change = changes.iter().find(|change| change["mistake"] == mistake);
    apply(lab, change.expect(mistake))
}

/// Gives the file's name and its text.
fn apply(lab: &str, change: &Value) -> (String, String) {
    let (name, from) = (text(change, "program"), text(change, "from"));
    let original = source(lab, name);
    assert_eq!(original.matches(from).count(), 1, "{change}");
    (name.to_owned(), original.replace(from, text(change, "to")))
}

fn assert_each_change_breaks_just_its_rule(lab: &str) {
    let folder = Folder::new();
    let changes = changes_of(lab);
    for (index, change) in changes.iter().enumerate() {
        let (name, text) = apply(lab, change);
        folder.hand_in(&format!("class/change-{index:02}/{name}"), &text);
    }
    for entry in std::fs::read_dir(data(&format!("marking/{lab}"))).expect(lab) {
        let name = entry
            .expect("a file")
            .file_name()
            .into_string()
            .expect("a name");
        if name != "changes.json" {
            folder.hand_in(&format!("class/sound-{name}/{name}"), &source(lab, &name));
        }
    }
    let (code, students) = folder.mark(&format!("{lab} --class class"));
    let (faulty, sound) = students.split_at(changes.len());
    assert_eq!(code, 1);
    assert!(sound.len() >= 3);

    for marks in sound {
        assert_eq!(marks["verdict"], "pass", "{marks}");
        assert_eq!(marks["score"], marks["out_of"], "{marks}");
        for id in rules_where(marks, |_| true) {
            assert!(
                changes.iter().any(|change| change["rule"] == id),
                "no change breaks {id}"
            );
        }
    }
    for (change, marks) in changes.iter().zip(faulty) {
        let rule = text(change, "rule");
        if BONUSES.contains(&rule) {
            assert_eq!(marks["verdict"], "pass", "{change}: {marks}");
            assert_eq!(
                rules_where(marks, |rule| rule["earned"] == false),
                [rule],
                "{change}"
            );
        } else {
            assert_eq!(broken_rules(marks), [rule], "{change}: {marks}");
        }
    }
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_the_series_is_found_alone() {
    assert_each_change_breaks_just_its_rule("exp");
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_pig_is_found_alone() {
    assert_each_change_breaks_just_its_rule("pig");
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_memory_is_found_alone() {
    assert_each_change_breaks_just_its_rule("memory");
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn each_rule_of_the_shuffle_is_found_alone() {
    assert_each_change_breaks_just_its_rule("shuffle");
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn each_rule_of_the_cannon_is_found_alone() {
    assert_each_change_breaks_just_its_rule("cannon");
}

#[test]
#[ignore = "needs a JDK, g++ and bubblewrap"]
fn a_roll_that_is_never_used_is_no_fault_and_hides_none() {
    let folder = Folder::new();
    let idle_rolls = [
        ("PigGame.java", "int total = 0;", "rollDie();"),
        ("PigGame.java", "int points = 0;", "rollDie();"),
        ("PigGame.java", "computer holds.\");", "rollDie();"),
        ("pig_menu.cpp", "\" holds.\" << endl;", "dice();"),
        (
            "pig_menu.cpp",
            "\" holds.\" << endl;",
            "cout << (rand() % 2 ? \"Wise.\" : \"Timid!\");",
        ),
        ("pig_menu.cpp", "luck.\" << endl;", "dice(); dice();"),
    ];
    for (index, (name, before, roll)) in idle_rolls.into_iter().enumerate() {
        let original = source("pig", name);
        assert_eq!(original.matches(before).count(), 1, "{before}");
        let sound = original.replace(before, &format!("{before} {roll}"));
        folder.hand_in(&format!("class/{index}-a/{name}"), &sound);
        folder.hand_in(
            &format!("class/{index}-b/{name}"),
            &sound.replace("< 20", "<= 20"),
        );
    }
    let (_, students) = folder.mark("pig --class class");
    assert_eq!(students.len(), 2 * idle_rolls.len());
    for [sound, faulty] in students.as_chunks().0 {
        assert_eq!(sound["verdict"], "pass", "{sound}");
        assert_eq!(broken_rules(faulty), ["holds-at-20"], "{faulty}");
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn enter_alone_may_roll_or_hold() {
    let folder = Folder::new();
    let game = source("pig", "pig_words.py");
    for (name, answer) in [("rolls", "not"), ("holds", "not not")] {
        let asking =
            format!("    return {answer} input('Roll/Hold? ')\n    while True:\n        word");
        let changed = game.replace("    while True:\n        word", &asking);
        folder.hand_in(&format!("class/{name}/pig.py"), &changed);
    }
    let (code, students) = folder.mark("pig --class class");
    let keys = |index: usize| text(&students[index]["rules"][3], "explanation");
    assert_eq!(code, 0, "{students:?}");
    assert!(keys(0).ends_with("Enter holds.") && keys(1).starts_with("Enter rolls"));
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

#[test]
#[ignore = "needs Python and bubblewrap"]
fn items_of_several_numbers_are_shuffled_whole() {
    let folder = Folder::new();
    let prints = ["print(rows)", "for row in rows: print(*row)"];
    for (index, print) in prints.into_iter().enumerate() {
        for (kind, lowest) in [("fair", "i"), ("naive", "0")] {
            let text = format!(
                "import random\n\
                 rows = [[2 * i, 2 * i + 1] for i in range(12)]\n\
                 for i in range(12):\n \
                 j = random.randrange({lowest}, 12)\n \
                 rows[i], rows[j] = rows[j], rows[i]\n\
                 {print}\n"
            );
            folder.hand_in(&format!("class/{index}-{kind}/shuffle.py"), &text);
        }
    }
    let (_, students) = folder.mark("shuffle --class class");
    assert_eq!(students.len(), 2 * prints.len());
    for [fair, naive] in students.as_chunks().0 {
        assert_eq!(fair["verdict"], "pass", "{fair}");
        assert_eq!(broken_rules(naive), ["fair"], "{naive}");
        assert!(naive.to_string().contains("of 12 items"), "{naive}");
    }
}

#[test]
#[ignore = "needs a JDK and bubblewrap"]
fn only_the_winners_name_counts_in_how_a_game_of_pig_ends() {
    let folder = Folder::new();
    let endings = [
        (
            "\"The computer wins!\");",
            "if (human == 100) System.out.println(\"On the dot!\");",
            "pass",
        ),
        (
            "\"You rolled a \" + die);",
            "System.out.println(\"one two three four five six\".split(\" \")[die - 1]);",
            "pass",
        ),
        (
            "\"You rolled a \" + die);",
            "System.out.println(\"o \".repeat(die));",
            "pass",
        ),
        (
            "\"The computer wins!\");",
            "if (human > 100) System.out.println(\"Well played.\");",
            "unsure",
        ),
    ];
    for (index, (before, added, _)) in endings.into_iter().enumerate() {
        let text = source("pig", "PigGame.java").replace(before, &format!("{before} {added}"));
        assert!(text.contains(added));
        folder.hand_in(&format!("class/{index}/PigGame.java"), &text);
    }
    let (_, students) = folder.mark("pig --class class");
    let verdicts: Vec<_> = students
        .iter()
        .map(|marks| text(marks, "verdict"))
        .collect();
    assert_eq!(
        verdicts,
        endings.map(|(.., verdict)| verdict),
        "{students:?}"
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_menu_whose_other_choices_lead_away_is_passed() {
    let folder = Folder::new();
    let menu = "if input('Game or tables (g/t)? ') != 'g':\n while True: input('Which table? ')\n";
    for (lab, name) in [
        ("exp", "exp_terms.py"),
        ("pig", "pig_words.py"),
        ("memory", "memory_commas.py"),
    ] {
        folder.write(name, format!("{menu}{}", source(lab, name)));
        let (code, students) = folder.mark(&format!("{lab} {name}"));
        assert_eq!(code, 0, "{}", students[0]);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_key_that_works_only_because_any_does_is_not_named() {
    let folder = Folder::new();
    let asking = "    return input('0 fouls. H holds: ') != 'H'\n    while True:\n        word";
    let game = source("pig", "pig_words.py").replace("    while True:\n        word", asking);
    folder.write("pig.py", game);
    let (_, students) = folder.mark("pig pig.py");
    assert_eq!(
        students[0]["rules"][3]["explanation"],
        "“H” holds, and any other answer rolls again."
    );
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn an_x_that_is_read_as_an_int_is_found_where_nothing_crashes() {
    let folder = Folder::new();
    for (kind, broken) in [("double", &[][..]), ("int", &["sum"])] {
        let text = format!(
            "#include <iostream>\n\
             int main() {{ {kind} x; int n; std::cin >> x >> n; double sum = 1, term = 1;\n\
             for (int k = 1; k <= n; k++) sum += term = term * x / k;\n\
             std::cout << sum; }}\n"
        );
        folder.write("series.cpp", text);
        let (_, students) = folder.mark("exp series.cpp");
        assert_eq!(broken_rules(&students[0]), broken, "{}", students[0]);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_question_for_n_is_not_taken_for_a_menu() {
    let folder = Folder::new();
    folder.write(
        "series.py",
        "n, x = int(input('n: ')), float(input('x: '))\n\
         total = term = 1.0\n\
         for k in range(1, n):\n term *= x / k\n total += term\n\
         print(total)\n",
    );
    let (_, students) = folder.mark("exp series.py");
    assert_eq!(broken_rules(&students[0]), ["sum"], "{}", students[0]);
}

#[test]
#[ignore = "needs a JDK and bubblewrap"]
fn a_computer_may_tell_its_score_only_as_its_next_turn_begins() {
    let folder = Folder::new();
    let mut game = source("pig", "PigGame.java");
    for (from, to) in [
        ("System.out.println(\"Computer's score: \" + computer);", ""),
        (
            "computer += ",
            "System.out.println(\"I have \" + computer); computer += ",
        ),
        ("\"The computer rolled a \" + die", "\"o \".repeat(die)"),
    ] {
        assert!(game.contains(from), "{from}");
        game = game.replace(from, to);
    }
    folder.write("PigGame.java", game);
    let (code, students) = folder.mark("pig PigGame.java");
    assert_eq!(code, 0, "{}", students[0]);
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn the_referees_own_seeds_never_make_a_fair_shuffle_repeat_itself() {
    let folder = Folder::new();
    let seeds = ["time(0)", "rand()", "std::random_device()()"];
    for (index, seed) in seeds.into_iter().enumerate() {
        // Cards in words take the most runs to judge.
        let text = format!(
            r#"#include <algorithm>
            #include <iostream>
            #include <random>
            #include <vector>
            int main() {{
                std::vector<std::string> deck;
                for (std::string suit : {{"Hearts", "Diamonds", "Clubs", "Spades"}})
                    for (auto rank : {{"Ace", "Two", "Three", "Four", "Five", "Six", "Seven",
                                      "Eight", "Nine", "Ten", "Jack", "Queen", "King"}})
                        deck.push_back(rank + (" of " + suit));
                srand({seed});
                for (int i = 51; i > 0; i--) std::swap(deck[i], deck[rand() % (i + 1)]);
                for (auto card : deck) std::cout << card << "\n";
            }}"#
        );
        folder.hand_in(&format!("class/{index}/deck.cpp"), &text);
    }
    let (code, students) = folder.mark("shuffle --class class");
    assert_eq!((code, students.len()), (0, seeds.len()), "{students:?}");
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn a_name_that_a_stand_in_may_lack_is_not_called_a_compile_error() {
    let folder = Folder::new();
    for (name, header, statement, verdict) in [
        ("a.cpp", "<windows.h>", "COORD place;", "unsure"),
        ("a.c", "<conio.h>", "gotoxy(1, 1);", "unsure"),
        ("a.cpp", "\"fssimplewindow.h\"", "glFogi(0, 0);", "unsure"),
        ("a.cpp", "\"fssimplewindow.h\"", "totl = 1;", "fault"),
        ("a.cpp", "<windows.h>", "int total = ;", "fault"),
        ("a.cpp", "<cstdio>", "gotoxy(1, 1);", "fault"),
    ] {
        folder.write(
            name,
            format!("#include {header}\nint main() {{ {statement} }}\n"),
        );
        let (_, students) = folder.mark(&format!("pig {name}"));
        assert_eq!(students[0]["verdict"], verdict, "{}", students[0]);
    }
}

/// Marks a changed program, and gives the state at which its rule's replay opens.
fn replay_of(lab: &str, mistake: &str) -> Value {
    let folder = Folder::new();
    let (name, text) = changed(lab, mistake);
    folder.hand_in(&format!("mine/{name}"), &text);
    let (code, students) = folder.mark(&format!("{lab} mine --out out"));
    let rule = broken_rules(&students[0])[0];
    assert_eq!(code, 1);
    assert!(
        folder
            .text("out/mine/feedback.txt")
            .contains(&format!("✗ {rule}"))
    );
    let mut json = folder.json(&format!("run out/mine/{rule}.steplab"));
    assert_eq!(json["state"]["remark"]["step"], json["step"], "{mistake}");
    json["state"].take()
}

#[test]
#[ignore = "needs a JDK, g++, gdb, Python and bubblewrap"]
fn a_replay_opens_at_the_step_that_breaks_the_rule() {
    let kept = replay_of("pig", "the human keeps the turn's points after a 1");
    assert_eq!(
        kept["remark"]["text"],
        "one-loses-turn: With the dice 6 6 6 1 the human kept 18 points. It should keep 0."
    );
    assert_eq!(kept["stack"][0]["variables"]["human"], 18);

    let in_cpp = replay_of("pig", "the computer holds at 25");
    assert!(text(&in_cpp, "output").contains("24"), "{in_cpp}");
    let crash = replay_of("memory", "5 gets through the check");
    assert!(text(&crash["error"], "message").contains("outside its array"));
    let library = replay_of("exp", "uses math.factorial");
    assert_eq!(
        library["output"]
            .as_str()
            .map(|output| output.contains('.')),
        Some(false),
        "{library}"
    );
    let sum = replay_of("exp", "the leading 1 is missing");
    assert!(text(&sum, "output").contains("15.375"), "{sum}");
    let fast = replay_of("cannon", "the target falls a metre a frame");
    assert!(
        text(&fast["remark"], "text").contains("falls 1.000 m a frame"),
        "{fast}"
    );
    let frames = replay_of("cannon", "the target never comes back")["frames"].as_u64();
    assert!(
        frames.is_some_and(|frames| (200..=250).contains(&frames)),
        "{frames:?}"
    );
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn what_the_referee_cannot_play_is_unsure_and_says_what_it_tried() {
    let folder = Folder::new();
    let secret_words = source("pig", "pig_words.py").replace("\"roll\"", "\"abracadabra\"");
    let swing = "class A { public static void main(String[] a) { javax.swing.JOptionPane.showInputDialog(\"x\"); } }";
    for (lab, name, text, reason) in [
        (
            "pig",
            "pig.py",
            secret_words.as_str(),
            "to roll “r”, “roll”",
        ),
        ("exp", "A.java", swing, "try it by hand"),
        (
            "exp",
            "a.py",
            "import sys\nprint(float(sys.argv[1]))",
            "arguments",
        ),
        ("memory", "a.py", "import no_such_library", "try it by hand"),
        ("memory", "a.py", "while True: input('Card? ')", "no table"),
        (
            "shuffle",
            "a.py",
            "import secrets\nprint(secrets.token_hex())",
            "does not control",
        ),
        (
            "cannon",
            "a.cpp",
            "#include <SDL2/no_such.h>",
            "try it by hand",
        ),
    ] {
        folder.write(name, text);
        let (code, students) = folder.mark(&format!("{lab} {name}"));
        let marks = &students[0];
        assert_eq!((code, broken_rules(marks).len()), (3, 0), "{marks}");
        assert!(marks.to_string().contains(reason), "{marks}");
        assert!(marks["undecided"].as_f64() > Some(0.0), "{marks}");
    }
}
