//! Makes a user's text safe to print.

/// Escapes every control character except newline and tab, as in `\u001b`, so that the text cannot
/// send commands to a terminal. The escapes do not change the meaning of JSON strings.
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
