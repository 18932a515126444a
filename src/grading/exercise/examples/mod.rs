//! The exercises that `steplab exercise new --from` writes out: the classics, and eight examples.

use super::FILE_NAME;
use crate::grading::builtin::EXERCISE_FILES;
use crate::sim::number::excerpt;
use crate::sim::{Result, is_name, one_of, refuse};
use crate::trace::SourceFile;

/// An exercise's name, and the name and text of each of its files.
type Example = (&'static str, &'static [(&'static str, &'static str)]);

macro_rules! example {
    ($name:literal: $($file:literal),+) => {
        ($name, &[
            (FILE_NAME, include_str!(concat!($name, "/exercise.toml"))),
            $(($file, include_str!(concat!($name, "/", $file)))),+
        ])
    };
}

const EXAMPLES: [Example; 8] = [
    example!("change": "change.py"),
    example!("rainfall": "rainfall.py", "north.csv", "south.csv"),
    example!("gcd": "Gcd.java"),
    example!("temperatures": "Temperatures.java"),
    example!("leap-year": "leap_year.c"),
    example!("pyramid": "pyramid.c", "cases/1.in", "cases/1.out", "cases/3.in", "cases/3.out"),
    example!("caesar": "caesar.cpp"),
    example!("brackets": "brackets.cpp", "generator.cpp"),
];

/// The files of an example or of a classic, with `exercise.toml` first.
pub(crate) fn copy_of_built_in(name: &str) -> Result<Vec<SourceFile>> {
    let file = |&(name, text): &(&str, &str)| SourceFile {
        name: name.to_owned(),
        text: text.to_owned(),
    };
    if let Some((_, files)) = EXAMPLES.iter().find(|it| is_name(name, it.0)) {
        return Ok(files.iter().map(file).collect());
    }
    if let Some(&(_, text)) = EXERCISE_FILES.iter().find(|it| is_name(name, it.0)) {
        return Ok(vec![file(&(FILE_NAME, text))]);
    }
    refuse!(
        "`{}` is not built in: choose an example ({}) or a classic ({})",
        excerpt(name),
        one_of(EXAMPLES.iter().map(|it| it.0)),
        super::classic_names()
    )
}
