//! The three labs that can be played in a terminal.

use super::Folder;

#[test]
fn exp_takes_every_typed_form_and_asks_again_after_a_typo() {
    let folder = Folder::new();
    for (typed, plain) in [
        ("2,5", "2.5"),
        (".5", "0.5"),
        ("+2", "2"),
        ("−20", "-20"),
        ("-1e-3", "-0.001"),
        ("3,52E-01", "0.352"),
        ("  7 ", "7"),
    ] {
        let expected = folder.ok(&format!("exp {plain} 30"));
        let ran = folder.pipe("exp", &format!("\u{feff}\r\n{typed}\r\n\r\n30"));
        assert!(ran.out.ends_with(&expected), "{typed}");
        assert_eq!(folder.ok(&format!("exp '{typed}' 30")), expected);
    }
    let ran = folder.pipe("exp -20", "1,000\nten\n100\n");
    assert!(ran.err.contains("ambiguous"));
    assert!(ran.out.contains("sum   = 6.147561828914626e-9"));
    assert_eq!(folder.pipe("exp", "q").code, Some(0));
    assert_eq!(folder.pipe("exp", "1").code, Some(0));
}

#[test]
fn pig_is_played_to_the_end_in_each_typed_form() {
    let folder = Folder::new();
    let game = |turn: &str| {
        let ran = folder.pipe("pig --seed 3 --save game.steplab", &turn.repeat(200));
        assert_eq!(ran.code, Some(0));
        assert!(ran.out.contains("won the game"));
        assert!(ran.out.contains("Computer rolled"));
        folder.text("game.steplab")
    };
    let plain = game("r\nr\nh\n");
    assert_eq!(game("\u{feff}R\r\n\r\nroll\r\n Hold \r\n"), plain);
    assert_eq!(game("r\nrh\nyes\nr\nh\n"), plain);
    assert!(folder.json("run game.steplab")["state"]["winner"].is_string());
}

#[test]
fn an_unfinished_game_is_saved() {
    let folder = Folder::new();
    for ending in ["q\nr\n", ""] {
        let typed = format!("1 1 4 2\n{ending}");
        let ran = folder.pipe("memory --fixed --save game.steplab", &typed);
        assert_eq!(ran.code, Some(0));
        assert_eq!(folder.json("run game.steplab")["state"]["moves"], 1);
    }
    folder.refuses("pig --save missing/game.steplab", "was not written");
}

/// Puts a move's four digits in the places of A, B, C and D.
fn fill_in(form: &str, digits: &str) -> String {
    let mut line = form.to_owned();
    for (place, digit) in "ABCD".chars().zip(digits.chars()) {
        line = line.replace(place, &digit.to_string());
    }
    line
}

#[test]
fn memory_is_played_to_the_end_in_each_typed_form() {
    let moves = [
        "1112", "1142", "1234", "1332", "1431", "2143", "2244", "2341", "2433",
    ];
    for form in [
        "(A; B) and (C; D)\n",
        "(A,B) (C,D)\r\n",
        "A B C D\n\n",
        "A,B C,D\n",
        "A B\n(C; D)\n",
    ] {
        let typed = moves.map(|digits| fill_in(form, digits)).concat();
        let ran = Folder::new().pipe("memory --fixed", typed.trim_end());
        assert_eq!(ran.err, "", "{form}");
        assert!(ran.out.contains("1 |  3  7  ?  ?"), "{form}");
        assert!(ran.out.ends_with("in 9 moves.\n"), "{form}");
    }
}

#[test]
fn a_pair_with_one_bad_position_turns_up_neither_card() {
    let ran = Folder::new().pipe("memory --fixed", "1 1 5 1\n1 1 1 1\n1 1 2\none two\n");
    assert_eq!(ran.err.lines().count(), 4);
    assert_eq!(ran.out.matches("1 |  ?  ?  ?  ?").count(), 1);
    assert_eq!(ran.out.matches("1 |").count(), 1);
}
