//! Rewrites numbers that a program has formatted for people to read.

const GROUP_SEPARATORS: [char; 5] = [' ', '\'', '_', '\u{a0}', '\u{202f}'];
/// The largest double takes this many bytes when its digits are grouped.
const MAX_NUMBER_BYTES: usize = 420;

/// Turns `1.5 x 10^3` into `1.5e3`, and `33 833,88` into `33833,88`. Table columns stay separate.
pub(crate) fn with_plain_numbers(text: &str) -> String {
    let mut text = text.to_owned();
    for times in [" x ", " * ", " × ", "x", "*", "×"] {
        text = text.replace(&format!("{times}10^"), "e");
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let is_a_row = !line.contains(|it: char| it.is_alphabetic() || "=:".contains(it));
        for (at, letter) in line.char_indices() {
            let (before, after) = (&line[..at], &line[at + letter.len_utf8()..]);
            // In `n = 5 148.4`, the space separates two numbers.
            let groups_digits = GROUP_SEPARATORS.contains(&letter)
                && is_between_groups(before, after)
                && (letter != ' ' || (!is_a_row && has_decimal_comma(after)));
            if !groups_digits {
                plain.push(letter);
            }
        }
    }
    plain
}

fn is_between_groups(before: &str, after: &str) -> bool {
    let digits_before = before.bytes().rev().take_while(u8::is_ascii_digit).count();
    (1..=3).contains(&digits_before)
        && !before[..before.len() - digits_before].ends_with(['.', ','])
        && after.bytes().take_while(u8::is_ascii_digit).count() == 3
}

fn has_decimal_comma(groups: &str) -> bool {
    let bytes = groups.bytes().take(MAX_NUMBER_BYTES);
    let mut rest = bytes.skip_while(|&it| it.is_ascii_digit() || it == b' ');
    rest.next() == Some(b',') && rest.next().is_some_and(|it| it.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_made_plain_and_the_columns_of_a_table_stay_apart() {
        assert_eq!(
            with_plain_numbers("Sum: 1 033 833,88 or 1.5 x 10^3"),
            "Sum: 1033833,88 or 1.5e3"
        );
        let separate = "15 120,5\nx = 1.5 100 terms\nn = 5 148.4";
        assert_eq!(with_plain_numbers(separate), separate);
    }
}
