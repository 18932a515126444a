//! The kinds of mistake that an edit mends, and what a student is told about each.

use itertools::Itertools;

use crate::sim::number::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Comparison,
    Operator,
    /// `=` where a comparison is meant.
    Assigns,
    /// `==` where an assignment is meant.
    Compares,
    /// `==` between objects.
    Identity,
    Constant,
    Colour,
    Seed,
    OffByOne,
    Expression,
    Order,
    Brackets,
    Division,
    Conversion,
    Sign,
    Variable,
    Function,
    Address,
    Unset,
    Type,
    Copy,
    Text,
    Needless,
    Discarded,
    Semicolon,
    Keyword,
    Condition,
    Incomplete,
    FallsThrough,
    Misplaced,
}

impl Kind {
    pub(super) fn of_operator(operator: &str) -> Self {
        match operator {
            "<" | "<=" | ">" | ">=" | "==" | "!=" | "in" | "not in" => Self::Comparison,
            _ => Self::Operator,
        }
    }

    pub(super) fn sentence(self, code: &str) -> String {
        let code = excerpt(code.split_whitespace().join(" "));
        match self {
            Self::Comparison => {
                format!("The comparison `{code}` gives the wrong answer for some values.")
            }
            Self::Operator => format!("`{code}` does not use the operator that is needed here."),
            Self::Assigns => format!("`{code}` changes the variable, and does not compare it."),
            Self::Compares => format!("`{code}` only compares, and changes nothing."),
            Self::Identity => format!(
                "`{code}` asks whether they are one object, and not whether they are equal."
            ),
            Self::Constant => format!("`{code}` is not the value that is needed here."),
            Self::Colour => format!("`{code}` does not set the colour that is needed here."),
            Self::Seed => format!("`{code}` gives every run the same random numbers."),
            Self::Condition => format!("`{code}` holds back something that should always happen."),
            Self::Incomplete => format!("`{code}` leaves out something that must be tested too."),
            Self::OffByOne => format!("`{code}` is out by one."),
            Self::Expression => format!("`{code}` does not work out what is needed here."),
            Self::Order => format!("The parts of `{code}` are in the wrong order."),
            Self::Brackets => format!("`{code}` is not worked out in the order that you mean."),
            Self::Division => format!("`{code}` divides whole numbers, so the fraction is lost."),
            Self::Conversion => format!("`{code}` does not have the type that is needed here."),
            Self::Sign => format!("`{code}` can be negative, and only its size should count."),
            Self::Variable => format!("`{code}` is not the variable that is needed here."),
            Self::Function => format!("`{code}` is not the function that is needed here."),
            Self::Address => {
                format!("This passes the value of `{code}`, where its address is needed.")
            }
            Self::Unset => format!("`{code}` is used before it has been given a value."),
            Self::Type => format!("The type `{code}` does not suit the values that are kept here."),
            Self::Copy => format!("The function changes only its own copy of `{code}`."),
            Self::Text => format!("The text or format in `{code}` is not what is needed."),
            Self::Needless => format!("`{code}` does something that should not happen here."),
            Self::Discarded => format!("The result of `{code}` is not passed on."),
            Self::Semicolon => {
                "The statement ends too early, so the lines below it are not its body.".to_owned()
            }
            Self::Keyword => format!("`{code}` is not the right way to begin this statement."),
            Self::FallsThrough => {
                "After this line, the program runs on into the next case.".to_owned()
            }
            Self::Misplaced => {
                format!("`{code}` is in the wrong place, so it runs at the wrong time.")
            }
        }
    }
}
