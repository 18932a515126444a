use itertools::Itertools;

use super::{Commas, Kind, Tokens};

/// The tokens with a space between them, and each number in angle brackets.
fn tokenise(line: &str, commas: Commas) -> String {
    Tokens::new(line, commas)
        .map(|token| match token.kind {
            Kind::Number => format!("<{}>", token.text),
            Kind::Word | Kind::Symbol => token.text.to_owned(),
        })
        .join(" ")
}

#[test]
fn a_line_is_split_into_words_numbers_and_symbols() {
    for (line, tokens) in [
        ("The sum is 7.39.\r\n", "The sum is <7.39> ."),
        ("1. [2,-1]", "<1> . [ <2> , <-1> ]"),
        ("3-1-2 --5", "<3> - <1> - <2> - - <5>"),
        ("x1=5.0m y=.5e", "x1 = <5.0> m y = <.5> e"),
        ("10♠ Äpfel\u{a0}info", "<10> ♠ Äpfel info"),
        ("\u{1b}[33m7\u{1b}[39m", "<7>"),
        ("1.2.3", "<1.2> . <3>"),
    ] {
        assert_eq!(tokenise(line, Commas::Separate), tokens);
    }
    assert_eq!(tokenise("5,5, 6,25", Commas::InNumbers), "<5,5> , <6,25>");
}

#[test]
fn numbers_have_the_value_that_was_printed() {
    let value_of = |text: &str| {
        let token = Tokens::new(text, Commas::InNumbers).next().expect(text);
        assert_eq!(token.text, text);
        token.value()
    };
    for (text, value) in [
        ("-1.5E11", -1.5e11),
        ("1.e-005", 1e-5),
        ("−.5", -0.5),
        ("+2,5", 2.5),
        ("1,318,815.25", 1_318_815.25),
        ("-Infinity", f64::NEG_INFINITY),
        ("1.#INF00", f64::INFINITY),
        ("∞", f64::INFINITY),
    ] {
        assert_eq!(value_of(text), Some(value), "{text}");
    }
    for text in ["NaN", "-nan(ind)", "-1.#IND", "1.#QNAN0"] {
        assert!(value_of(text).is_some_and(f64::is_nan), "{text}");
    }
    assert_eq!(value_of("1,2,3"), None);
}

#[test]
fn a_token_knows_its_position() {
    let tokens: Vec<_> = Tokens::new(" 2C ;", Commas::Separate).collect();
    assert!(tokens[0].touches(&tokens[1]) && !tokens[1].touches(&tokens[2]));
    assert!(tokens[2].is_symbol_in(",;"));
}

#[test]
fn a_number_knows_the_size_of_its_last_digit() {
    let tokens = Tokens::new("7 1.5e3 2,5 1,318,815 1,318.5 1E-02", Commas::InNumbers);
    let sizes: Vec<_> = tokens.map(|token| token.last_digit()).collect();
    assert_eq!(sizes, [1.0, 100.0, 0.1, 1.0, 0.1, 0.01]);
}
