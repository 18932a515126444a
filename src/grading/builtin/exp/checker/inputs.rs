//! Finds the x and the n that a program repeats in its output, as in `x = 2`, `n? 5` and `e^2`.

use crate::grading::output::tokens::{Commas, Kind, Token, Tokens};
use crate::labs::exp::{N_LIMITS, X_LIMITS};

/// What the output says about the x and the n that the user gave.
#[derive(Clone, Debug)]
pub(super) struct Inputs {
    pub x: Input,
    pub n: Input,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Input {
    given: f64,
    /// The last value that the output gives for this input.
    pub printed: Option<f64>,
    /// Whether any of those values may stand for the given one.
    is_confirmed: bool,
}

impl Input {
    fn new(given: f64) -> Self {
        Self {
            given,
            printed: None,
            is_confirmed: false,
        }
    }

    fn note(&mut self, value: f64, may_be_given: bool) {
        self.printed = Some(value);
        self.is_confirmed |= may_be_given;
    }

    pub(super) fn is_contradicted(self) -> bool {
        self.printed.is_some() && !self.is_confirmed
    }
}

impl Inputs {
    pub(super) fn new(x: f64, n: usize) -> Self {
        let (x, n) = (Input::new(x), Input::new(n as f64));
        Self { x, n }
    }

    pub(super) fn read_line(&mut self, line: &str) {
        let tokens: Vec<_> = Tokens::new(line, Commas::InNumbers).collect();
        for (index, token) in tokens.iter().enumerate() {
            let Some(value) = token.value() else { continue };
            let before = &tokens[..index];
            if (is_named(before, "x") || is_exponent(before)) && X_LIMITS.contains(&value) {
                // A program may round x when it prints it, or lose its decimals by mistake.
                let is_rounded = (value - self.x.given).abs() < token.last_digit() / 2.0;
                self.x
                    .note(value, is_rounded || value == self.x.given.trunc());
            } else if is_named(before, "n")
                && token.text.parse().is_ok_and(|n| N_LIMITS.contains(&n))
            {
                // A program may print its loop's counter, or the number of terms.
                self.n.note(value, (value - self.n.given).abs() <= 1.0);
            }
        }
    }
}

/// Whether the tokens end in something like `x =` or `Enter x:`, but not in `e^x =` or `f(x) =`.
fn is_named(tokens: &[Token<'_>], name: &str) -> bool {
    let signs = tokens.iter().rev().take_while(|it| it.is_symbol_in("=:?>"));
    let Some((last, earlier)) = tokens[..tokens.len() - signs.count()].split_last() else {
        return false;
    };
    last.text.eq_ignore_ascii_case(name)
        && earlier.len() + 1 < tokens.len()
        && !earlier.last().is_some_and(|it| it.is_symbol_in("^*/+-"))
}

/// Whether the tokens end in `e^`, `e**`, `e^(` or `exp(`.
fn is_exponent(tokens: &[Token<'_>]) -> bool {
    let word = tokens.iter().rposition(|it| it.kind != Kind::Symbol);
    let ending = tokens[word.unwrap_or(0)..].iter().map(|it| it.text);
    matches!(
        ending.collect::<String>().as_str(),
        "e^" | "e^(" | "e**" | "exp("
    )
}
