//! Ways of writing Pig that must neither be faulted nor hide a fault.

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
