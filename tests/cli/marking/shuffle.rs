//! Ways of writing a shuffle that must neither be faulted nor hide a fault.

use super::broken_rules;
use crate::Folder;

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
