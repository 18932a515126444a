//! Ways of writing Memory that must neither be faulted nor hide a fault.

use super::{broken_rules, source};
use crate::Folder;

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
