//! Ways of writing Pig that must neither be faulted nor hide a fault.

use serde_json::Value;

use super::{broken_rules, source, text};
use crate::Folder;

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
            "pass",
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

/// A sound program, which the tests below edit.
const PLAIN: &str = r#"import random
import time
GOAL, HOLD = 100, 20
you = cpu = 0
def human():
    total = 0
    while True:
        die = random.randint(1, 6)
        print("You rolled", die)
        if die == 1: return 0
        total += die
        if input("Roll or hold (r/h)? ") == "h": return total
def computer():
    pot = 0
    while pot < HOLD:
        face = random.randint(1, 6)
        print("Hal rolled", face)
        if face == 1: return 0
        pot += face
    return pot
pass
while you < GOAL and cpu < GOAL:
    you += human()
    if you < GOAL: cpu += computer()
    print("Scores:", you, cpu)
print("You win!" if you >= GOAL else "Hal wins!")
"#;

/// The text to find, and the text to put in its place.
type Edit<'a> = (&'a str, &'a str);

const ASKS_FIRST: Edit<'_> = (
    "while True:",
    "while True:\n        if not total and input('Roll or hold (r/h)? ') == 'h': return 0",
);
const HUMAN_KEEPS: Edit<'_> = ("die == 1: return 0", "die == 1: return total");
const COMPUTER_KEEPS: Edit<'_> = ("face == 1: return 0", "face == 1: return pot");
const HOLDS_LATE: Edit<'_> = ("pot < HOLD", "pot <= HOLD");
const WRONG_WINNER: Edit<'_> = ("you >= GOAL else", "you < GOAL else");

/// Marks each edited program. The expected result is its broken rules, or else its verdict.
#[track_caller]
fn assert_marks(
    folder: &Folder,
    exercise: &str,
    original: &str,
    cases: &[(&[Edit<'_>], &str)],
) -> Vec<Value> {
    let name = match original {
        _ if original.contains("#include") => "pig.cpp",
        _ if original.contains("class DiceDuel") => "DiceDuel.java",
        _ => "pig.py",
    };
    for (index, (edits, _)) in cases.iter().enumerate() {
        let program = edits.iter().fold(original.to_owned(), |text, (from, to)| {
            assert!(text.contains(from), "{from}");
            text.replace(from, to)
        });
        folder.hand_in(&format!("class/case-{index:02}/{name}"), &program);
    }
    let (_, students) = folder.mark(&format!("{exercise} --class class"));
    assert_eq!(students.len(), cases.len());
    for (marks, (edits, expected)) in students.iter().zip(cases) {
        let result = match text(marks, "verdict") {
            "fault" => broken_rules(marks).join(" "),
            verdict => verdict.to_owned(),
        };
        assert_eq!(result, *expected, "{edits:?}: {marks}");
    }
    students
}

fn folder_stating(interface: &str) -> Folder {
    let folder = Folder::new();
    let classic = include_str!("../../../src/grading/builtin/pig/exercise.toml");
    folder.write("own.toml", format!("{classic}\n[interface]\n{interface}\n"));
    folder
}

#[test]
#[ignore = "needs a JDK, g++, Python and bubblewrap"]
fn the_right_winner_must_be_named() {
    let ending = |won, lost| [("You win!", won), ("Hal wins!", lost)];
    let numbered = [("You", "Player 1"), ("Hal", "Player 2")];
    let german = [
        ("You win", "Du gewinnst"),
        ("You", "Du"),
        ("wins", "gewinnt"),
    ];
    assert_marks(
        &Folder::new(),
        "pig",
        PLAIN,
        &[
            (&[], "pass"),
            (&ending("You beat Hal.", "Hal beat you."), "pass"),
            (&ending("Hal lost.", "You lost."), "pass"),
            (&ending("I lose.", "I win."), "pass"),
            (
                &ending("You are the winner!", "Try to win next time."),
                "pass",
            ),
            (&ending("Ann, you won!", "Well done, Hal, you won!"), "pass"),
            (&numbered, "pass"),
            (&german, "pass"),
            (&[WRONG_WINNER], "wins-at-100"),
            (&[numbered[0], numbered[1], WRONG_WINNER], "wins-at-100"),
            (&ending("You win!", "You win!"), "wins-at-100"),
            (&ending("You lose.", "You win."), "wins-at-100"),
            (&ending("Winner: Hal", "Winner: you"), "wins-at-100"),
            (
                &[("print(\"You win", "if you != GOAL: print(\"You win")],
                "wins-at-100",
            ),
            (&ending("Game over", "Game over"), "unsure"),
            (&[german[0], german[1], german[2], WRONG_WINNER], "unsure"),
        ],
    );
    for (name, edit) in [
        ("DiceDuel.java", ("Score > cpuScore", "Score < cpuScore")),
        ("pig_menu.cpp", ("HUMAN : COMPUTER", "COMPUTER : HUMAN")),
    ] {
        assert_marks(
            &Folder::new(),
            "pig",
            &source("pig", name),
            &[(&[edit], "wins-at-100")],
        );
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn two_faults_are_both_named() {
    let extra_roll = (
        "    return pot\n",
        "    print('Hal rolled', random.randint(1, 6))\n    return pot\n",
    );
    let three_rolls = ("while pot < HOLD", "for _ in range(3)");
    let goes_first = ("\npass", "\ncpu = computer()");
    let banks_twice = ("+= human()", "+= 2 * human()");
    assert_marks(
        &Folder::new(),
        "pig",
        PLAIN,
        &[
            (
                &[extra_roll, HUMAN_KEEPS, COMPUTER_KEEPS],
                "one-loses-turn holds-at-20",
            ),
            (
                &[extra_roll, ASKS_FIRST, COMPUTER_KEEPS],
                "one-loses-turn holds-at-20",
            ),
            (&[three_rolls, HUMAN_KEEPS], "one-loses-turn holds-at-20"),
            (&[three_rolls, WRONG_WINNER], "holds-at-20 wins-at-100"),
            (&[goes_first, COMPUTER_KEEPS], "human-first one-loses-turn"),
            (&[goes_first, HOLDS_LATE], "human-first holds-at-20"),
            (&[banks_twice, COMPUTER_KEEPS], "one-loses-turn hold-banks"),
            (
                &[("= 100", "= 50"), ("you, cpu)", "you)")],
                "wins-at-100 shows-scores",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_fault_that_shows_only_in_some_turns_is_found_and_named_alone() {
    assert_marks(
        &Folder::new(),
        "pig",
        PLAIN,
        &[
            (&[("die == 1", "die == 1 and total")], "one-loses-turn"),
            (&[("face == 1", "face == 1 and pot")], "one-loses-turn"),
            (&[("< HOLD", "< (30 if you > 70 else 20)")], "holds-at-20"),
            (
                &[ASKS_FIRST, ("while pot < HOLD", "if True")],
                "holds-at-20",
            ),
            (
                &[("die = random.randint(1, 6)", "die = random.randint(1, 5)")],
                "fair-die",
            ),
            (
                &[
                    ("Roll or hold (r/h)", "Want to roll again (y/n)"),
                    ("\"h\"", "'y'"),
                ],
                "keys",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn other_random_numbers_are_not_taken_for_rolls() {
    let table = (
        "\npass",
        "\ninput('Name: ')\nprint('Table', random.randint(1, 6))",
    );
    let pause = ("pot += face", "pot += face; time.sleep(random.random())");
    let cheer = (
        "total += die",
        "total += die; print(random.choice(['Nice!', 'Wow!']))",
    );
    let crowd = (
        "you += human()",
        "print('Crowd:', random.randint(100, 999)); you += human()",
    );
    let farewell = (
        "Hal wins!\")",
        "Hal wins!\", random.choice('ab'), random.choice('cd'))",
    );
    let sometimes = (
        "pot += face",
        "pot += face; random.random() < 0.5 and print(random.choice('ab'))",
    );
    let warning = (
        "total += die",
        "total += die; total > 30 and input('Careful! Press Enter.')",
    );
    assert_marks(
        &Folder::new(),
        "pig",
        PLAIN,
        &[
            (&[table], "pass"),
            (&[table, ASKS_FIRST], "pass"),
            (&[pause, crowd], "pass"),
            (&[cheer, ASKS_FIRST], "pass"),
            (&[farewell], "pass"),
            (&[pause, HOLDS_LATE], "holds-at-20"),
            (&[cheer, HUMAN_KEEPS], "one-loses-turn"),
            (&[sometimes], "unsure"),
            (&[warning], "unsure"),
        ],
    );
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn a_die_may_come_from_any_of_the_usual_engines() {
    let engine = |code| {
        [
            ("#include <ctime>", "#include <ctime>\n#include <random>"),
            ("return rand() % 6 + 1;", code),
        ]
    };
    assert_marks(
        &Folder::new(),
        "pig",
        &source("pig", "pig_menu.cpp"),
        &[
            (
                &engine(
                    "static mt19937 g(time(0)); return uniform_int_distribution<int>(1, 6)(g);",
                ),
                "pass",
            ),
            (
                &engine(
                    "random_device d; mt19937 g(d()); return uniform_int_distribution<int>(1, 6)(g);",
                ),
                "pass",
            ),
            (
                &engine(
                    "static random_device d; uniform_int_distribution die(1, 6); return die(d);",
                ),
                "pass",
            ),
            (
                &engine(
                    "static default_random_engine g(time(0)); return uniform_int_distribution<int>(1, 6)(g);",
                ),
                "pass",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_stated_goal_and_threshold_are_used_in_tests_and_messages() {
    for (goal, hold) in [(20, 10), (50, 25), (150, 15)] {
        let folder = folder_stating(&format!("goal = {goal}\ncomputer-holds-at = {hold}"));
        let program = PLAIN.replace("100, 20", &format!("{goal}, {hold}"));
        let students = assert_marks(
            &folder,
            "own.toml",
            &program,
            &[
                (&[], "pass"),
                (&[ASKS_FIRST, ("< HOLD", "< min(HOLD, GOAL - cpu)")], "pass"),
                (&[HOLDS_LATE], "holds-at-20"),
                (&[("< GOAL", "<= GOAL")], "wins-at-100"),
                (&[COMPUTER_KEEPS], "one-loses-turn"),
            ],
        );
        assert!(
            students[2]
                .to_string()
                .contains(&format!("total is {hold} or more"))
        );
        assert!(
            students[3]
                .to_string()
                .contains(&format!("has {goal} or more"))
        );
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn stated_answers_are_typed_and_no_others_are_tried() {
    let folder = folder_stating("opening = ['xyzzy']\nroll = 'go'\nhold = 'bank'");
    let program = PLAIN.replace("\npass", "\nif input('Code? ') != 'xyzzy': exit()");
    let students = assert_marks(
        &folder,
        "own.toml",
        &program,
        &[
            (&[("\"h\"", "'bank'")], "pass"),
            (&[], "keys"),
            (&[("\"h\"", "'go'")], "keys"),
            (&[("xyzzy", "y")], "unsure"),
        ],
    );
    assert!(
        students[1]
            .to_string()
            .contains("“go” should roll again and “bank” should hold")
    );
    assert!(
        students[3]
            .to_string()
            .contains("says to begin with “xyzzy”")
    );
}

#[test]
fn a_stated_interface_that_cannot_be_played_is_refused() {
    for (interface, reason) in [
        ("goal = 0", "`goal` must be from 20 to 500"),
        (
            "goal = 9223372036854775807",
            "`goal` must be from 20 to 500",
        ),
        ("computer-holds-at = 95", "at least 10 less than `goal`"),
        ("roll = 'r'\nhold = 'r'", "must be different"),
        ("opening = [\"a\\nb\"]", "must be one line"),
        ("holds = 20", "unknown field `holds`"),
    ] {
        let folder = folder_stating(interface);
        folder.write("pig.py", PLAIN);
        folder.refuses("mark own.toml pig.py", reason);
    }
}
