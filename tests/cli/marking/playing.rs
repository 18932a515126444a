//! The referee finds its way to the game, or is unsure and says why.

use super::{broken_rules, source};
use crate::Folder;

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
            "import datetime\nprint(datetime.datetime.now())",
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

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_menu_that_also_offers_a_game_for_two_people_is_played_against_the_computer() {
    let folder = Folder::new();
    let game = "import random\nis_alone = input('A friend (f) or the computer (c)? ') == 'c'\n\
        scores, who = [0, 0], 0\nwhile max(scores) < 100:\n total = 0\n while True:\n  \
        die = random.randint(1, 6)\n  total = 0 if die == 1 else total + die\n  \
        print('Rolled', die, 'for', total)\n  \
        if die == 1 or (total >= 20 if who and is_alone else input('(r)oll or (h)old? ') == 'h'): break\n \
        scores[who] += total\n print('Scores', *scores)\n who = 1 - who\n\
        print('You win' if who else 'The computer wins')";
    folder.write("pig.py", game);
    let (code, students) = folder.mark("pig pig.py");
    assert_eq!(code, 0, "{}", students[0]);
}
