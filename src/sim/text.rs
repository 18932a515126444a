//! Makes a user's text safe to print.

/// Writes each control character, apart from a newline or a tab, as an escape such as `\u001b`, so
/// that the text cannot send commands to a terminal. JSON means the same afterwards.
pub(crate) fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            escaped.extend(format!("\\u{:04x}", u32::from(letter)).chars());
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_newlines_and_tabs_stay_control_characters() {
        assert_eq!(
            escape_controls("a\x1b[2J\u{9b}\r\n\té"),
            "a\\u001b[2J\\u009b\\u000d\n\té"
        );
    }
}
