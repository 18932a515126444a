//! Ways of writing a shuffle that must neither be faulted nor hide a fault.

use super::broken_rules;
use super::cannon::{Variation, assert_all_pass, edited, mark_stated};
use crate::Folder;

const WITH_STATE: &str = "bars_with_state.cpp";
const WAITING: &str = "bars_waiting.cpp";

const VARIATIONS: &[Variation<'_>] = &[
    (
        "it polls before each bar",
        WITH_STATE,
        &[(
            "DrawBar(row, a[row]);",
            "FsPollDevice(); DrawBar(row, a[row]);",
        )],
    ),
    (
        "it polls ten times in a row",
        WITH_STATE,
        &[(
            "FsPollDevice();",
            "for (int i = 0; i < 10; i++) FsPollDevice();",
        )],
    ),
    (
        "it draws once, and then only polls",
        WAITING,
        &[(
            "    do {\n        draw(values, first, second);",
            "    draw(values, first, second);\n    do {",
        )],
    ),
    (
        "it waits for the key to come up",
        WITH_STATE,
        &[(
            "if (key == FSKEY_SPACE)",
            "static bool was; bool is = FsGetKeyState(FSKEY_SPACE), pressed = is && !was; was = is; if (pressed)",
        )],
    ),
    (
        "it ignores keys for a moment after a swap",
        WAITING,
        &[(
            "std::swap(values[i], values[j]);",
            "std::swap(values[i], values[j]); for (int k = 0; k < 8; k++) { draw(values, i, j); FsSleep(10); FsPollDevice(); if (FsInkey() == FSKEY_ESC) return 0; }",
        )],
    ),
    (
        "the bars have gaps",
        WITH_STATE,
        &[(
            "glVertex2i(width, top + 20);\n    glVertex2i(0, top + 20);",
            "glVertex2i(width, top + 18);\n    glVertex2i(0, top + 18);",
        )],
    ),
];

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn other_ways_to_poll_and_to_wait_for_a_key_pass() {
    assert_all_pass("shuffle", VARIATIONS);
}

#[test]
#[ignore = "needs g++ and bubblewrap"]
fn the_stated_keys_and_tolerance_replace_the_usual_ones() {
    let edits = [
        ("FSKEY_SPACE", "FSKEY_ENTER"),
        ("FSKEY_ESC", "FSKEY_Q"),
        ("value * 20", "value * 20 - 2"),
    ];
    let text = edited("shuffle", WITH_STATE, &edits);
    let marks = mark_stated(
        "shuffle",
        "swap = 'enter'\nquit = 'q'\ntolerance = 1",
        WITH_STATE,
        &text,
    );
    assert_eq!(broken_rules(&marks), ["bars"], "{marks}");
    assert_eq!(marks["score"], 27.0, "{marks}");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_stated_opening_is_typed_and_nothing_else_is_tried() {
    let text = "import random\n\
        while input('Password? ') != 'sesame': pass\n\
        items = list(range(int(input('Size? '))))\n\
        random.shuffle(items)\n\
        print(items)\n";
    let marks = mark_stated("shuffle", "opening = ['sesame', '12']", "a.py", text);
    assert_eq!(marks["verdict"], "pass", "{marks}");
    let marks = mark_stated("shuffle", "opening = ['please']", "a.py", text);
    assert_eq!(marks["verdict"], "unsure", "{marks}");
    assert!(marks.to_string().contains("opening (“please”)"), "{marks}");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_seed_that_is_typed_is_not_taken_for_a_constant_seed() {
    for (seed, verdict) in [("number", "unsure"), ("7", "fault")] {
        let text = format!(
            "import random\n\
             number = int(input('Number? '))\n\
             random.seed({seed})\n\
             items = list(range(9))\n\
             random.shuffle(items)\n\
             print(items)\n"
        );
        let marks = mark_stated("shuffle", "", "a.py", &text);
        assert_eq!(marks["verdict"], verdict, "{marks}");
    }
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
#[ignore = "needs Python and bubblewrap"]
fn a_label_before_words_is_no_item_and_hides_none_that_is_stuck() {
    let folder = Folder::new();
    // A word that never moves may be more of the label.
    for (first, lowest, verdict) in [(0, "i", "pass"), (0, "0", "fault"), (1, "i", "unsure")] {
        let text = format!(
            "import random\n\
             names = 'oak elm ash fir yew lime pine beech'.split()\n\
             for i in range({first}, 8):\n \
             j = random.randrange({lowest}, 8)\n \
             names[i], names[j] = names[j], names[i]\n\
             print('Shuffled trees:', *names)\n"
        );
        folder.write("trees.py", text);
        let (_, students) = folder.mark("shuffle trees.py");
        assert_eq!(students[0]["verdict"], verdict, "{}", students[0]);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_lost_item_is_not_blamed_on_a_run_by_its_line_number() {
    let folder = Folder::new();
    folder.write(
        "draws.py",
        "import random\n\
         print('Shuffled')\n\
         for _ in range(9): print(random.randint(1, 9))\n",
    );
    let (_, students) = folder.mark("shuffle draws.py");
    let marks = students[0].to_string();
    assert!(marks.contains("One run's result is not"), "{marks}");
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_shuffle_is_judged_only_with_input_that_plays_all_of_it() {
    let refuses = "while (n := int(input('Size, from 1 to 10? '))) > 10: pass";
    for (start, step) in [(refuses, "pass"), ("n = 12", "input('Press Enter. ')")] {
        for (lowest, verdict) in [("i", "pass"), ("0", "fault")] {
            let text = format!(
                "import random\n{start}\n\
                 items = list(range(n))\n\
                 for i in range(n):\n \
                 {step}\n \
                 j = random.randrange({lowest}, n)\n \
                 items[i], items[j] = items[j], items[i]\n \
                 print(items)\n"
            );
            let marks = mark_stated("shuffle", "", "a.py", &text);
            assert_eq!(marks["verdict"], verdict, "{text}: {marks}");
        }
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_list_that_ends_with_a_special_value_is_never_a_crash() {
    let folder = Folder::new();
    for (last, verdict) in [(0, "pass"), (-1, "pass"), (999, "unsure")] {
        let read = format!("a = list(iter(lambda: int(input()), {last}))");
        folder.write(
            "a.py",
            format!("import random\n{read}\nrandom.shuffle(a)\nprint(*a)"),
        );
        let (_, students) = folder.mark("shuffle a.py");
        assert_eq!(students[0]["verdict"], verdict, "{}", students[0]);
    }
}
