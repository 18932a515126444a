//! Finds items that are printed as several numbers or words, such as the rows of a matrix. If the
//! parts were read as separate items, they would seem to stick together.

use itertools::Itertools;

use crate::grading::referee::text::words_and_numbers;

const MIN_RECORDS: usize = 3;

/// Replaces each record by one field that identifies it. Returns `None` unless the results are
/// different orders of the same records.
pub(super) fn keys_of_records(results: &[String]) -> Option<Vec<String>> {
    let first = tokenise(results.first()?);
    if results.iter().all(|result| tokenise(result) == first) {
        return None;
    }
    let mut widths = (2..=first.len() / MIN_RECORDS).rev();
    let width = widths.find(|&width| {
        let records = sorted_records(&first, width);
        first.len().is_multiple_of(width)
            && results
                .iter()
                .all(|result| sorted_records(&tokenise(result), width) == records)
    })?;
    let key = (0..width).find(|&field| first.iter().skip(field).step_by(width).all_unique())?;
    let keys_in = |result: &String| tokenise(result).iter().skip(key).step_by(width).join(" ");
    Some(results.iter().map(keys_in).collect())
}

fn tokenise(result: &str) -> Vec<&str> {
    words_and_numbers(result).map(|token| token.text).collect()
}

fn sorted_records<'a>(fields: &'a [&'a str], width: usize) -> Vec<&'a [&'a str]> {
    fields.chunks(width).sorted_unstable().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(results: [&str; 2]) -> Option<Vec<String>> {
        keys_of_records(&results.map(str::to_owned))
    }

    #[test]
    fn a_record_is_known_by_a_field_that_no_other_shares() {
        for (results, expected) in [
            (["3 4\n1 2\n5 6\n", "5 6\n3 4\n1 2\n"], ["3 1 5", "5 3 1"]),
            (
                ["[[0, 8], [0, 7], [1, 9]]", "[[1, 9], [0, 8], [0, 7]]"],
                ["8 7 9", "9 8 7"],
            ),
        ] {
            assert_eq!(keys(results).expect(results[0]), expected);
        }
    }

    #[test]
    fn other_results_are_left_as_they_are() {
        for results in [
            ["1 2 3 4 5 6", "2 1 3 4 5 6"],
            ["1 2 3 4 5 6", "1 2 3 4 5 6"],
            ["1 2 3 4 5 6", "3 4 3 4 1 2"],
            ["A red K red A black K black", "K black A red K red A black"],
        ] {
            assert_eq!(keys(results), None, "{results:?}");
        }
    }
}
