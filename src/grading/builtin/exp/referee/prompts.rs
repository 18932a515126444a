//! Reads a program's prompts, for what no sum can show: what its author means by n.

use itertools::Itertools;

use super::input_format::InputFormat;
use super::stated::MeaningOfN;
use crate::grading::referee::text::{mentions, prompt, words_and_numbers};

/// These must be whole words, so that "terminal" and "the last term" do not count.
const WORDS_FOR_TERMS: &str = "terms termos termes termen termini terminos términos terim \
                               terme glieder summanden членов слагаемых";
const WORDS_FOR_POWER: [&str; 6] = ["power", "exponent", "degree", "order", "grad", "poten"];
const HINTS_OF_A_COUNT: [&str; 7] = ["term", "many", "count", "iter", "anzahl", "cant", "quant"];

fn means_terms(word: &str) -> bool {
    WORDS_FOR_TERMS.split(' ').contains(&&*word.to_lowercase())
}

/// The first placeholder that a prompt seems to ask for.
pub(super) fn named_in(text: &str) -> Option<&'static str> {
    prompt(text).split(' ').find_map(|word| match word {
        "x" => Some("{x}"),
        _ => (word == "n" || means_terms(word)).then_some("{n}"),
    })
}

/// Whether the prompts name the numbers that are typed next. After an opening they must name all of
/// them, because the opening may have answered the prompt for one by mistake.
pub(super) fn fit(format: &InputFormat) -> bool {
    let pairs = format.template.lines().zip(&format.prompts);
    let fits = pairs.map(|(line, text)| named_in(text).map(|name| line.starts_with(name)));
    let is_enough = format.opening.is_empty() || !fits.clone().contains(&None);
    is_enough && fits.flatten().all_equal_value() == Ok(true)
}

/// The last line with words that the program prints before it reads n.
pub(super) fn question_for_n(format: &InputFormat) -> &str {
    let before_n = (format.template.lines()).take_while(|line| !line.contains("{n}"));
    let texts = format.prompts.iter().take(before_n.count() + 1);
    let mut lines = texts.flat_map(|text| text.lines()).rev();
    lines.find(|it| !prompt(it).is_empty()).unwrap_or_default()
}

/// What a program says that n is, when `n` was typed. `None` if it is not clear.
pub(super) fn meaning_of_n(format: &InputFormat, n: usize) -> Option<MeaningOfN> {
    let words = |text| words_and_numbers(text).map(|token| token.text);
    let question = question_for_n(format);
    let before = format.prompts.concat();
    let all = format!("{before}{}", format.usual_answer);
    let counts_terms = |(count, word): (&str, _)| {
        (count.eq_ignore_ascii_case("n") || count.parse() == Ok(n)) && means_terms(word)
    };
    let has_plural = |text| words(text).any(means_terms);
    if has_plural(question) || words(&all).tuple_windows().any(counts_terms) {
        Some(MeaningOfN::NumberOfTerms)
    } else if mentions(question, &WORDS_FOR_POWER) || question.contains("n!") {
        Some(MeaningOfN::HighestPower)
    } else {
        let is_plain = question.is_empty() || words(question).any(|it| it == "n" || it == "N");
        let may_be_defined = has_plural(&before) || mentions(question, &HINTS_OF_A_COUNT);
        (is_plain && !may_be_defined).then_some(MeaningOfN::HighestPower)
    }
}
